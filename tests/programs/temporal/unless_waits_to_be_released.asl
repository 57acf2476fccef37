// Unlike `until`, it does not bring its end about.
temporal begin : start <- unless(knock, enter) & next(next(enter)).
+knock <- .now(T); .print(T, " knock").
+enter <- .now(T); .print(T, " enter").

//> 0 knock
//> 1 knock
//> 2 enter
