carries(self, bag). watches(self, bo). has(self, hat). follows(bo, self).
!main.
+!main <- for (.member(Q, [carries(_, _), watches(_, _), has(_, _), follows(_, _)]) & .answer(Q, S)) { .print(S) }.
//> I carry bag.
//> I watch bo.
//> I have hat.
//> Bo follows me.
