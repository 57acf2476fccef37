// Of others, what is neither believed nor disbelieved is unknown. Of the agent itself, it is false.
tall(bo). ~tall(cy).
!main.
+!main <- for (.member(Who, [bo, cy, di, three_values, self]) & .truth(tall(Who), V)) { .print(Who, " ", V) }.
//> bo true
//> cy false
//> di unknown
//> three_values false
//> self false
