mind foresight(solve_m).
!dine.
+!dine <- !heat. {
    +!heat <- fry; .print(fried).
    +!heat <- boil; .print(boiled).
}
