likes(bo, green_tea). ~can_swim(bo).
!main.
+!main <- for (.member(Q, [likes(bo, green_tea), can_swim(bo), not can_swim(bo), tall(bo), tall(self)]) & .answer(Q, S)) { .print(S) }.
//> Bo likes green tea.
//> It is not the case that bo can swim.
//> It is not the case that bo can swim.
//> I do not know whether bo is tall.
//> It is not the case that I am tall.
