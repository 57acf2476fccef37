// The second stamp is refused, which passes control up.
mind layers([hands, head])[vertical].
behaviour stamp[layer(hands)] : baton & not passed.
intention passed[layer(head)] : .escalated(hands, stamp).
+!passed <- .send(promiser, request, stamp); +passed.
