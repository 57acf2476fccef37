// A local namespace works by its declared name, and hides from a variable namespace.
{ namespace(vault, local) }
vault::code(7).
!go.
+!go <- ?vault::code(C); .print(C); .print(.count(_::code(_))).

//> 7
//> 0
