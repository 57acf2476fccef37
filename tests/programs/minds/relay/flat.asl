mind layers([hands, head]).
behaviour stamp[layer(hands)] : baton.
censor stamp : stamped.
intention passed[layer(head)] : stamped.
+!passed <- .send(stacked, tell, baton); +passed.
