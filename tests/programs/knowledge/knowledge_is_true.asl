// What another knows that is so. That another knows whether settles nothing.
knows(bo, that(ripe(fig))). knows(bo, whether(ripe(plum))).
!main.
+!main : .truth(ripe(fig), Fig) & .truth(ripe(plum), Plum) & .knows(bo, whether(ripe(fig))) <- .print(Fig, " ", Plum).
//> true unknown
