// An action that nothing can do gives a warning, and way to the next.
mind deduction([fly, walk]).
+!walk <- .print(walk); .stopMAS.
//> walk
//! the mind chose `fly`, which failed
