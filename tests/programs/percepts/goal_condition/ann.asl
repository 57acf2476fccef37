!main.
+!main <- !watch; ?n(N); .print(N).
+!watch <: n(2).
