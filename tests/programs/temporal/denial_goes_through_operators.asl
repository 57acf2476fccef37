// Not always quiet is sometime not quiet, and never rain is always no rain.
temporal begin : start <- not sometime(rain) & next(rain | sun) & not next(next(not frost)).
+rain <- .print(rain).
+sun <- .print(sun).
+frost <- .print(frost).

//> sun
//> frost
