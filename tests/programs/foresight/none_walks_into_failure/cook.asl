mind foresight(none).
!dine.
+!dine <- .print(frying); fry.
+!dine <- .print(salad).
-!dine[error(Error)] <- .print(Error).
