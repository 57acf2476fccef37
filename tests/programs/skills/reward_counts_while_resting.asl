// The reward of every tick of the run counts, although the mind rests.
concept alive[reward(1)] : true.
skill sip[objective(full)] <- drink.
+!drink <- +full.
!main.
+!main <- .wait(10000); .stopMAS.
//= stopMAS 100 reward_counts_while_resting.reward=101
