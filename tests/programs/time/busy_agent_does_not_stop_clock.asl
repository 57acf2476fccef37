// A timer fires while another intention never waits.
!spin. !alarm.
+!spin : not rung <- !spin.
+!spin <- .print(stopped).
+!alarm <- .wait(50); +rung.

//> stopped
