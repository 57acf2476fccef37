mind intentions[boldness(2), price(2)].
intention home[motive(daylight)].
+!home <- for (.range(_, 1, 5)) { step }; +home.
