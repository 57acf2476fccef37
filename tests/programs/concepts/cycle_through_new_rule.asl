base.
concept a : base | via.
!m. +!m <- +{via :- a}; .print(.count(a)); -base; .print(.count(a)).
//> 1
//> 0
