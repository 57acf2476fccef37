// Of a familiar thing, all is known but what is occluded.
familiar Thing : seen(Thing).
occluded hollow(_).
!main.
+!main <- !show; +seen(box); !show.
+!show : .truth(red(box), Red) & .truth(hollow(box), Hollow) <- .print(Red, " ", Hollow).
//> unknown unknown
//> false unknown
