rate(3).

+?result(Job, Value) : rate(Rate) <- !digits(Job, Sum); Value = Sum * Rate.

+!digits(0, 0).
+!digits(N, Sum) <- !digits(N div 10, Rest); Sum = Rest + N mod 10.
