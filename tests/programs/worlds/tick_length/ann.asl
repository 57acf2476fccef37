!main.
+!main <- .wait(3600500); look.
