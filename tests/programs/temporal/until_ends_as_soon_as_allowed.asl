// `does` makes `enter` the agent's own to bring about.
mind temporal[does([knock, enter])].
temporal begin : start <- until(knock, enter) & locked & next(locked).
temporal door : locked <- not enter.
+!knock <- .now(T); .print(T, " knock").
+!enter <- .now(T); .print(T, " enter").

//> 0 knock
//> 1 knock
//> 2 enter
