!first. !second.
+!first <- slow.
+!second <- .wait(10); quick.
