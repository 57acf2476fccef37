// While no `mind intentions` holds, nothing is intended.
mind intentions : awake.
intention fed.
+!fed <- .now(T); .print(T); +fed.
!wake.
+!wake <- .wait(200); +awake.
//> 2
