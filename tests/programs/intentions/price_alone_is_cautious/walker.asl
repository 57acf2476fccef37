mind intentions[price(1)].
intention home[motive(daylight)].
+!home <- for (.range(_, 1, 5)) { step }; +home.
