!main.
+!main <- shoot(ann).
