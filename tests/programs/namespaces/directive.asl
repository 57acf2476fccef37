// A `namespace` block puts its beliefs, goals and plans in that namespace.
{ begin namespace(shop) }
stock(4).
+!report <- ?stock(N); .print(stock(N)); .print(this_ns); !default::report; .print(::plain).
{ end }
!go.
+!go <- !shop::report; if (not stock(_)) { .print(hidden) }.
+!report <- .print(outer).

//> stock(4)
//> shop
//> outer
//> shop::plain
//> hidden
