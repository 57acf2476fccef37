!main.
+!main : cup(1) & ~rain & sun <- .print(seen); hide.
-sun <- .print(dark).
