!call.
+!call <- .wait(200); .send(bot, tell, do(fetch)).
