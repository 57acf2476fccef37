!main.
+!main <- .wait(1250); .findall(N, n(N), All); .print(All).
