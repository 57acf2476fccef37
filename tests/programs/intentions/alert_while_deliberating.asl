// An alert agent does not start a plan whose motive went while it deliberated.
mind intentions[price(3), alert].
hungry.
intention fed[motive(hungry)].
+!fed <- .print(wrong); +fed.
!gift.
+!gift <- .wait(100); -hungry; .print(given).
//> given
