commit request(0, bob, request(3, cy, inform(6, ann, hello))).
+hello[source(Who)] <- .now(T); .print(T, " from ", Who).
