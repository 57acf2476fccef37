// `dg` skips a goal that is believed, and checks the belief after the plan.
!go.
+!go <- !lit; !lit; .print(end).
{ begin dg(lit) }
+!lit <- .print(striking); +lit; .print(struck).
{ end }

//> striking
//> end
