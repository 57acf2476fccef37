!main.
+!main <- .knows(bo, tall(bo)).
//! `that(Literal)` or `whether(Literal)`
