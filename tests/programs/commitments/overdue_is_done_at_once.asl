capability pay.
commit do(1, pay) : reminded.
!day.
+!day <- .wait(500); +reminded.
+!pay <- .now(T); .print(T).

//> 5
