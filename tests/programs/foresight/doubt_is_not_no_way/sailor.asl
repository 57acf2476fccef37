mind foresight(one)[certainty(0.4)].
!voyage.
+!voyage <- .print("sets out"); sail; sail; sail; land.
-!voyage[error(Error)] <- .print(Error).
