// With a steady reward of 5, a skill must promise more than 5 / (1 - 0.9).
concept content[reward(5)] : true.
skill modest[start(open), objective(did(modest)), value(49)] <- do(modest).
skill grand[start(open), objective(did(grand)), value(51)] <- do(grand).
+!do(What) <- .print(What); +did(What).
!open.
+!open <- .wait(10000); +open.
//> grand
