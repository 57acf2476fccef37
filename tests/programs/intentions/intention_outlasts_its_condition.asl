// The condition only adopts. The motive keeps, with the bindings from then.
rang(ann). waits(ann).
intention opened[motive(waits(Who))] : rang(Who).
+!opened <- -rang(_); .now(T); .print(T); if (T == 2) { -waits(ann); +waits(bo) }.
//> 0
//> 1
//> 2
