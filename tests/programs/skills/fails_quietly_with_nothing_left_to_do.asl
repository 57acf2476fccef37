// Its only step is satisfied and it is not, so it does not act again, and the run ends.
skill light[objective(bright)] <- switch_on.
skill switch_on[objective(on)] <- flick.
+!flick <- .print(flick); +on.
//> flick
//= idle 1 fails_quietly_with_nothing_left_to_do.reward=0
