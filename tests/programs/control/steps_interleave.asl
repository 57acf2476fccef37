// Subgoals, belief events, test goals, loops and handlers each take Jason's number of cycles.
!a. !b.
+!a <- .print(a1); !sub; +mark(1); .print(a2); ?level(_); .print(a3); if (true) { .print(a4) }; -+mark(2); .print(a5).
+!b <- for (.range(I, 1, 3)) { .print(b, I) }; !risky; .print(b4); +n(5); while (n(N) & N < 8) { .print(b, N); -+n(N + 1) }.
+!sub <- .print(sub).
+mark(N) <- .print(marked, N).
-mark(N) <- .print(unmarked, N).
+?level(0) <- .print(asked).
+!risky <- .fail.
-!risky <- .print(handled).

//> a1
//> sub
//> b1
//> marked1
//> b2
//> a2
//> b3
//> asked
//> a3
//> a4
//> handled
//> b4
//> unmarked1
//> marked2
//> a5
//> b5
//> b6
//> b7
