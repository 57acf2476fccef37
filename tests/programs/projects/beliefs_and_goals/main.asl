tool(own).
!say(own).
!finish.
+tool(T) <- .print(T).
+!say(X) <- .print(saying, X).
+!finish <- .wait(50); .findall(T, tool(T), L); .print(L); .stopMAS.
