road(a, b). road(b, c). road(c, d).
!drive(a).
+!drive(Here) : road(Here, Next) <- !drive(Next).
@[cost(2)] +!drive(Here) : road(Here, _) <- .print("leaves at ", Here).
