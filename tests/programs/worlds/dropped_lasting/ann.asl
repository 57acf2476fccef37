!job. !boss.
+!job <- slow.
+!boss <- .wait(150); .drop_intention(job); quick.
