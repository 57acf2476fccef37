since(2, lit). since(4, ~lit). since(6, lit).
solid.
capability review.
commit review.
+!review
   <- .findall(T, .range(T, 0, 7) & believes(T, lit), Lit); .print(Lit);
      if (believes(100, solid) & not believes(now, lit)) { .print(untimed) }.

//> [2,3,6,7]
//> untimed
