skill pass[start(baton), objective(passed)] <- mark; hand_on.
skill mark[objective(stamped)] <- stamp.
+!hand_on <- .send(intender, tell, baton); +passed.
