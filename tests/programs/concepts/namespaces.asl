// Heads and conditions keep their namespaces apart.
concept home::warm(X) : home::lit(X).
concept warm(X) : lit(X).
!main.
+!main <- +home::lit(stove); +lit(torch); .findall(X, home::warm(X), A); .findall(X, warm(X), B); .print(A, B).
//> [stove][torch]
