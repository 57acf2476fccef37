item(first).
+!who(1) <- .print(before).
{ include("parts/extra.asl") }
item(last).
!go.
+!who(_) <- .print(after).
+!go <- .wait(30); .findall(I, item(I), L); .print(L); !who(1); !who(2); !who(3); .stopMAS.
