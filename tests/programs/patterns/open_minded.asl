// `omc` has both a failure condition and a motive.
dark.
!go. !dawn.
+!go <- !lit; .print(end).
+!dawn <- .wait(50); -dark.
{ begin omc(lit, storm, dark) }
+!lit <- .print(trying); .wait(200).
{ end }

//> trying
//> end
