// A rule that asks for the absence of a proposition sees the choices that were made.
temporal fallback : start & not tea <- water.
temporal thirst : start <- tea | coffee.
+P[source(temporal)] <- .print(P).

//> tea
