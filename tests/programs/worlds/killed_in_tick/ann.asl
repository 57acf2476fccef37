!main.
+!main <- shoot(bo).
