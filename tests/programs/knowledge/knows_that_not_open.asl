~tall(bo).
!m. +!m <- .findall(P,.knows(bo,that(not tall(P))),N); .print(N).
//> [bo]
