// An earlier behaviour that comes to hold by the clock cuts a waiting body short.
behaviour a : .now(T) & T >= 2 & not rang <- .print(ring,T); +rang.
behaviour w : not w <- .print(begin); .wait(500); .print(end); +w.

//> begin
//> ring2
//> begin
//> end
!stop. +!stop <- .wait(2000); .stopMAS.
