commit unrequest(2, clerk, do(5, say(a))).
