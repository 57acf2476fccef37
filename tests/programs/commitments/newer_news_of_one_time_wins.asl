capability review.
commit do(3, review).
!tell.
+!tell : .my_name(Me) <- .send(Me, inform, since(9, fog)); .wait(100); .send(Me, inform, since(9, ~fog)).
+!review : believes(9, ~fog) & not believes(9, fog) & not believes(8, ~fog) <- .print(clear).

//> clear
