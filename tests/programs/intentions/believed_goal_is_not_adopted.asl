// A goal is believed if a fact, a rule or a concept gives it.
fed. lamp. stove.
lit :- lamp.
concept warm : stove.
intention fed. intention lit. intention warm. intention rested.
+!rested <- .print(rested); +rested.
+!Other <- .print(Other).
//> rested
