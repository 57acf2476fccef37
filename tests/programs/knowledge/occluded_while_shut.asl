// Occlusion can have a condition.
familiar box.
occluded holds(Box, _) : shut(Box).
shut(box).
!main.
+!main <- !show; -shut(box); !show.
+!show : .truth(holds(box, key), V) <- .print(V).
//> unknown
//> false
