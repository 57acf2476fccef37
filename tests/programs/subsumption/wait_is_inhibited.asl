// A body that waits gives way at once.
tired.
!burgle.
+!burgle <- .wait(250); +noise.
behaviour look : noise <- -noise; .now(T); .print("up in ", T).
behaviour sleep : tired <- -tired; .wait(5000); .print(rested).
//> up in 2
