!main.
+!main <- .clone("bo"); .send(bo, achieve, show).
+!show : sun <- .findall(N, name(N), Names); .print(Names).
