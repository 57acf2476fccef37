// A bound variable can name the namespace of a belief, a test or a goal.
!go.
+!go <- NS = box; +NS::item(1); -+NS::item(2); ?box::item(N); .print(N); !NS::open.
+!Where::open <- .print(Where).

//> 2
//> box
