// `smc` fails the current attempt when its failure condition is believed.
!go. !weather.
+!go <- !lit; .print(end).
+!weather <- .wait(50); +storm; .wait(50); +lit.
{ begin smc(lit, storm) }
+!lit <- .print(trying); .wait(200).
{ end }

//> trying
//> trying
//> end
