// `layer` on `mind skills` puts the skills in that layer.
mind layers([craft, reflex]).
mind skills[layer(craft)].
skill wash[objective(clean)] <- scrub.
behaviour yawn[layer(reflex)] : not awake <- .print(yawn); +awake.
+!scrub <- .print(scrub); +clean.
//> scrub
//> yawn
