!main.
+!main : .my_name(ann) <- !show; hire; !show; fire; !show.
+!main.
+!show : crowd(N) <- .print(N).
