!main.
+!main <- put(cup(1), show).
