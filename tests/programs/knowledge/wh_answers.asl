// A sentence for each instance; with none, it depends on whether the predicate is closed.
closed owns(_, _).
in(cup, sink).
!main.
+!main <- +in(pan, sink); for (.member(Q, [in(_, sink), in(_, oven), owns(bo, _)]) & .answer(Q, S)) { .print(S) }.
//> Pan is in sink.
//> Cup is in sink.
//> I do not know whether anything is in oven.
//> It is not the case that bo owns anything.
