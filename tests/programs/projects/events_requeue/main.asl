visitor.
!unlock.
+visitor : open <- .print(inside).
+!unlock <- .wait(50); .print(unlocking); +open; .wait(50); .stopMAS.
