// The average rises with no belief changing, so a satisfied skill comes to be abandoned.
concept happy[reward(10)] : full.
skill sip[objective(full), value(5)] <- drink.
+!drink <- +full.
!main.
+!main <- .wait(5000); .findall(S, .nominated(S), L); .print(L).
//> []
