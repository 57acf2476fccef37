// `~` and `not` turn true and false round, and leave unknown as it is.
tall(bo). ~tall(cy).
!main.
+!main <- for (.member(Who, [bo, cy, di]) & .truth(~tall(Who), A) & .truth(not tall(Who), B)) { .print(A, " ", B) }.
//> false false
//> true true
//> unknown unknown
