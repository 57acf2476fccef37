// A call that is already on the path fails, so the other decomposition acts.
mind skills[nominate([ping])].
skill ping[objective(done)] <- pong.
skill pong[objective(done)] <- ping.
skill pong[objective(done)] <- hit.
+!hit <- .print(hit); +done.
//> hit
