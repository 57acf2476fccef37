since(7, dawn).
capability crow.
commit crow : believes(now, dawn).
+!crow <- .now(T); .print(T).

//> 7
