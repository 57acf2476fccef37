!main.
+!main <- press(1); press(2); reset.
