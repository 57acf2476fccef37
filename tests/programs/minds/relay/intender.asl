intention stamped[rating(2)] : baton.
intention passed[rating(1)] : baton.
+!stamped <- stamp.
+!passed <- .send(logician, tell, baton); +passed.
