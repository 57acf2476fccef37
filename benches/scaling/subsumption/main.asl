param size(5000).
behaviour answer : ringing <- -ringing.
behaviour file : unsorted(Letter) <- -unsorted(Letter); +filed(Letter); if (Letter mod 3 == 0) { +ringing }.
behaviour leave : stocked <- .print(done); .stopMAS.
!start.

@stock[atomic]
+!start : size(N) <- for (.range(I, 1, N)) { +unsorted(I) }; +stocked.
