// `self` and the agent's name are one subject.
hungry(selfname).
!m. +!m <- .truth(hungry(self), V); .print(V).
//> true
