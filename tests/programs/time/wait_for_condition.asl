// `.wait` on a condition returns at once if it holds, and otherwise when it comes to.
heat(20).
!go. !warm.
+!go <- .wait(heat(A)); .print(A); .wait(heat(B) & B > 50); .print(B).
+!warm <- .wait(30); -+heat(40); .wait(30); -+heat(60).

//> 20
//> 60
