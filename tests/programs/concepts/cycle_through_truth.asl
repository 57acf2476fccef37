base.
concept a : base | .truth(b,true).
concept b : .truth(a,true).
!m. +!m <- .print(.count(a|b)); -base; .print(.count(a|b)).
//> 2
//> 0
