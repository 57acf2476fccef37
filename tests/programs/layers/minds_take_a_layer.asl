// A `mind` puts its whole architecture in a layer.
mind layers([search, logic]).
mind deduction([sign])[layer(logic)] : not signed.
mind lookahead([1])[layer(search)].
operator read[value(1)] : not wise <- +wise.
+!read <- .print(read); +wise.
+!sign <- .print(sign); +signed.
//> read
//> sign
