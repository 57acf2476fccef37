capability bake.
commit bake.
!chat.
+!chat : .my_name(Me) <- .wait(200); .send(Me, inform, news).
+!bake <- .print(kneading); .wait(1000); .print(baked).

//> kneading
//> baked
