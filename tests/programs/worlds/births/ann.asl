!main.
+!main <- breed.
