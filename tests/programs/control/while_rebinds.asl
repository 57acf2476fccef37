// `while` solves its condition anew for each pass, and loops nest.
left(3).
!go.
+!go <- while (left(N) & N > 0) { for (.range(I, 1, N)) { !say(N, I) }; -+left(N - 1) }; .print(end).
+!say(N, I) <- .print(N, I).

//> 31
//> 32
//> 33
//> 21
//> 22
//> 11
//> end
