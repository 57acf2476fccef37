// An include from JaCaMo is a warning, and the agent runs.
{ include("$jacamoJar/templates/common-cartago.asl") }
!go.
+!go <- .print(running).
//> running
//! is part of JaCaMo
