// Intentions that wait for the same thing wake in the order in which they began to wait.
!slow. !quick. !ring.
+!slow <- .print(a); .print(b); .print(c); .wait(bell); .print(slow).
+!quick <- .wait(bell); .print(quick).
+!ring <- .wait(50); +bell.

//> a
//> b
//> c
//> quick
//> slow
