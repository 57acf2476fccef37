!eat.
+!eat <- take(cake).
