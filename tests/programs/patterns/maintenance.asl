// `mg` restores a belief whenever it is lost.
!wind.
+!wind <- .wait(50); -lit; .wait(50); .eval(T, lit); .print(T).
{ begin mg(lit) }
+!lit <- .print(lighting); +lit.
{ end }

//> lighting
//> true
