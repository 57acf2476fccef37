mind intentions[boldness(4), alert].
intention home[motive(daylight)].
+!home <- for (.range(_, 1, 5)) { step }; +home.
