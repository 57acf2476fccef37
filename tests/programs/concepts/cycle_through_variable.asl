base. holds(G) :- G.
concept a : base | holds(b).
concept b : holds(a).
!m. +!m <- .print(.count(a|b)); -base; .print(.count(a|b)).
//> 2
//> 0
