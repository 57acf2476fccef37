// Features with no weights are worth 0, which does not exceed an average of 0.
skill sip[objective(full), value([1])] <- drink.
+!drink <- .print(drink); +full.
//= idle 0 zero_weights_without_learning.reward=0
