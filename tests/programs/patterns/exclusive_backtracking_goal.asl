// `ebdg` tries each plan once.
!go.
+!go <- !lit; .print(end).
{ begin ebdg(lit) }
+!lit <- .print(match).
+!lit <- .print(flint); .fail.
+!lit <- .print(lighter); +lit.
{ end }

//> match
//> flint
//> lighter
//> end
