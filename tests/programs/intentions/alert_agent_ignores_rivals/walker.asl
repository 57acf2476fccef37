mind intentions[boldness(3), alert].
intention home[motive(not answered), rating(1)].
intention answered[rating(2)] : ringing.
+!home <- for (.range(_, 1, 5)) { step }; +home.
+!answered <- answer.
