// Unary minus binds tighter than `**`, and `div` and `mod` truncate.
!go.
+!go <- .print(-2 ** 2); .print(-7 div 2); .print(-7 mod 3); .print(2 ** 3 ** 2); .print(10 - 3 - 2);
    .print(7.5 mod 2); .print(7.9 div 2); .print(2 * 7 mod 4); .print(12 / 2 / 3).

//> 4
//> -3
//> -1
//> 512
//> 5
//> 1.5
//> 3
//> 2
//> 2
