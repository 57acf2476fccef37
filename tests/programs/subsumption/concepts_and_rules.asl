// A condition sees rules and concepts.
heat(40).
concept hot : heat(H) & H > 30.
unhappy :- hot.
behaviour fan : unhappy & heat(H) <- .print(H); -+heat(H - 6).
//> 40
//> 34
