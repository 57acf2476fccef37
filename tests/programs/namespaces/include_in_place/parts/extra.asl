item(middle).
!hello.
+!hello <- .print(hello).
+!who(N) : N < 3 <- .print(included).
