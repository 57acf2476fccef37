// `rc` counts a goal as achieved when its motive is gone.
dark.
!go. !dawn.
+!go <- !lit; .print(end).
+!dawn <- .wait(50); -dark.
{ begin rc(lit, dark) }
+!lit <- .print(trying); .wait(200).
{ end }

//> trying
//> end
