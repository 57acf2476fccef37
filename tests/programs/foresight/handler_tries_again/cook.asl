mind foresight(one).
!dine.
+!dine <- fry; .print(fried).
-!dine[error(future_issue(_))] <- .print("fetching gas"); fetch; !dine.
