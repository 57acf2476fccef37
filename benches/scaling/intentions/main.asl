param size(300).
intention served(Guest)[motive(waiting(Guest)), rating(Guest)] : open & waiting(Guest).
!start.

+!start : size(N) <- for (.range(I, 1, N)) { +waiting(I) }; +open.
+!served(1) <- .print(done); .stopMAS.
+!served(Guest) <- -waiting(Guest).
