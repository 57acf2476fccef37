// `div` is exact beyond 32 bits.
!go.
+!go <- .print(3000000000 div 1).

//> 3000000000
