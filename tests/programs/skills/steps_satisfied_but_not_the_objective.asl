// That decomposition fails, and a lesser one takes over.
skill light[objective(bright), value(50)] <- switch_on.
skill light[objective(bright), value(10)] : on <- candle.
skill switch_on[objective(on)] <- flick.
+!flick <- .print(flick); +on.
+!candle <- .print(candle); +bright.
//> flick
//> candle
