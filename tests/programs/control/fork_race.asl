// `|||` ends when its first branch does, and drops the other.
!go.
+!go <- !run(hare, 20) ||| !run(snail, 150); .print(over); .wait(250); .print(end).
+!run(Who, T) <- .wait(T); .print(Who).

//> hare
//> over
//> end
