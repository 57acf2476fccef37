// States that differ only in annotations are different.
mind lookahead([2,2]).
fresh.
concept good[reward(5)] : mark[hue(red)].
operator paint(C) : fresh & .member(C,[blue,red,green]) <- -fresh; +mark[hue(C)].
+!paint(C) <- .findall(R,.option(_, _, R),L); .print(C,L); -fresh.
//> red[0,5,5]
