// `|&|` waits for every branch.
!go.
+!go <- !run(snail, 120) |&| (!run(hare, 20); !run(hare_again, 20)) |&| .print(now); .print(over).
+!run(Who, T) <- .wait(T); .print(Who).

//> now
//> hare
//> hare_again
//> snail
//> over
