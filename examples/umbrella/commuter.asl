// Knows nothing of rain, nor of how long its walk is. It only asks whether it will be wet.

param careful(true).

!commute.

+!commute : careful(true) & .will(wet) <- .print("I would get wet, so I take the umbrella"); take(umbrella); !walk.
+!commute <- .print("I leave the umbrella at home"); !walk.

+!walk : at_office.
+!walk <- walk; !walk.

+wet <- .print("I am wet").
