// With all forbidden it does nothing, until a belief changes.
mind deduction([a]).
~do(_) :- not allowed.
!allow.
+!allow <- .wait(300); +allowed.
+!a <- .now(T); .print(T); .stopMAS.
//> 3
