capability review.
commit do(8, review).
!tell.
+!tell : .my_name(Me) <- .send(Me, inform, open); .wait(200); .send(Me, inform, since(5, ~open)).
+!review : open <- .print(open).
+!review <- .print(shut).

//> shut
