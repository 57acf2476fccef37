// Dropping the intentions of plans does not end the mind.
skill sip[start(thirsty), objective(full)] <- drink.
+!drink <- .print(drink); +full.
!main.
+!main <- .wait(200); +thirsty; .drop_all_intentions.
//> drink
