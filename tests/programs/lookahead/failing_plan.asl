// After a plan fails with nothing changed, the mind rests until a belief does change.
mind lookahead([1]).
operator enter : not inside <- +inside.
!main.
+!main <- .wait(1000); +key.
+!enter <- .print(trying); ?key; +inside.
//> trying
//> trying
//! the mind chose `enter`, which failed
