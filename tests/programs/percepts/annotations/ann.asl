!main.
+!main <- !show; flee; !show.
+!show <- .findall(D, wolf[distance(D)], All); .print(All).
