// A goal is `executing` again in the cycle that ends its wait, ahead of the event that ended it.
!job. !ring.
+!job <- .wait(bell); .print(woke).
+!ring <- .print(a); .print(b); +bell; .print(c); .print(d).
^!job[state(S)] <- .print(S).

//> pending
//> executing
//> waiting
//> a
//> b
//> woke
//> executing
//> achieved
//> finished
//> c
//> d
