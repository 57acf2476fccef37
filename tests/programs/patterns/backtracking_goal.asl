// `bdg` recovers when a plan leaves its goal unachieved; the retry ends at once, as the goal is still intended.
tries(0).
!go.
+!go <- !lit; .print(end).
{ begin bdg(lit) }
+!lit : tries(N) & N < 2 <- .print(N); -+tries(N + 1); .print(missed).
+!lit <- +lit; .print(never).
{ end }

//> 0
//> missed
//> end
