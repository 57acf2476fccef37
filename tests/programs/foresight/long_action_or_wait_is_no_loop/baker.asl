mind foresight(one).
!bake.
+!bake <- knead; .wait(3000); knead; .wait(3600000); .print(baked).
