// A goal that was adopted for two motives lasts while either holds.
rang. waits(ann). waits(bo).
intention opened[motive(waits(Who))] : rang & waits(Who).
+!opened <- -rang; .wait(300); .print(opened); +opened.
!leave.
+!leave <- .wait(100); -waits(ann).
//> opened
