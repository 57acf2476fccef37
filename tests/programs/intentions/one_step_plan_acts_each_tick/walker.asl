intention home[motive(daylight)].
+!home <- step.
