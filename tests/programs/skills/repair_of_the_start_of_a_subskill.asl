// The start of a subskill is repaired as a requirement is.
mind skills[nominate([commute])].
skill commute[objective(at_work)] <- drive.
skill drive[start(running), objective(at_work)] <- do(at_work).
skill ignite[objective(running)] <- do(running).
+!do(What) <- .print(What); +What.
//> running
//> at_work
