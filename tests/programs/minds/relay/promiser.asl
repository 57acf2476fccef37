capability stamp.
commit stamp[on(request(From, stamp)), to(From)].
+stamped <- .send(spec, tell, baton).
