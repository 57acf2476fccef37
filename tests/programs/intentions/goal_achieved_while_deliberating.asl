// Even a bold agent sees that its goal is achieved, so the plan does not start.
mind intentions[price(3)].
intention fed.
+!fed <- .print(wrong); +fed.
!gift.
+!gift <- .wait(100); +fed; .print(given).
//> given
