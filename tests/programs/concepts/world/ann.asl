!main.
+!main <- put(4); !try; ?load(N); .print(load(N)); put(5).
+!try <- put(8).
-!try <- .print(refused).
