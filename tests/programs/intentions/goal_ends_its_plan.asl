// No step follows the one that makes the goal believed, and no failure plan runs.
intention fed.
+!fed <- .print(eating); +fed; .print(wrong).
-!fed <- .print(failed).
//> eating
