commit request(0, clerk, do(5, say(a))).
commit request(0, clerk, do(5, say(b))).
commit unrequest(2, clerk, do(5, say(b))).
