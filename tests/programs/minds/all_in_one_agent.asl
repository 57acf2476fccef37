// With no `mind layers`, the architectures are asked in their default order, whatever that of the source.
mind lookahead([1]).
operator note(lookahead)[value(1)] : not noted(lookahead) <- +noted(lookahead).
intention noted(intentions).
skill noting[objective(noted(skills))] <- note(skills).
mind deduction([note(deduction)]) : not noted(deduction).
behaviour note(behaviours) : not noted(behaviours).
temporal first : start <- entered.
capability note(_).
commit note(commitments).

+!noted(Mind) <- !note(Mind).
+entered <- !note(temporal).
+!note(Mind) <- .print(Mind); +noted(Mind).

//> commitments
//> temporal
//> behaviours
//> deduction
//> skills
//> intentions
//> lookahead
