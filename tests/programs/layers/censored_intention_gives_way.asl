// As with behaviours, the layer's next option takes the place of a censored one.
censor rich.
intention rich[rating(2)].
intention fed[rating(1)].
+!rich <- .print(rob); +rich.
+!fed <- .print(eat); +fed.
//> eat
