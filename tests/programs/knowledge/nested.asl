// Attitudes nest.
tall(bo).
!main.
+!main : .knows(self, that(knows(bo, that(tall(bo))))) & .knows(self, that(~knows(self, whether(old(bo))))) <- .print(yes).
//> yes
