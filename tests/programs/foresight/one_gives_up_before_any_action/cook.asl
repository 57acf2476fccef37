mind foresight(one).
!dine.
+!dine <- .print(starting); chop; fry.
+!dine <- .print(salad).
-!dine[error(future_issue(_))] <- .print(foreseen).
