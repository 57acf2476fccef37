// The agent knows whether of what is true or false, and that only of what is true.
tall(bo). ~tall(cy).
!main.
+!main
    <- .findall(X, .member(X, [bo, cy, di]) & .knows(self, that(tall(X))), That);
       .findall(X, .member(X, [bo, cy, di]) & .knows(self, whether(tall(X))), Whether);
       .print(That, Whether).
//> [bo][bo,cy]
