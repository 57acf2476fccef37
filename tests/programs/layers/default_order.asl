// With no list, behaviours go before skills, intentions and lookahead.
mind lookahead([1]).
operator read[value(1)] : not wise <- +wise.
intention fed.
skill wash[objective(clean)] <- scrub.
behaviour yawn : not awake <- .print(yawn); +awake.
+!read <- .print(read); +wise.
+!fed <- .print(eat); +fed.
+!scrub <- .print(scrub); +clean.
//> yawn
//> scrub
//> eat
//> read
