!main.
+!main <- !show; take(cup); !show; take(pot); !show.
+!show : load(N) <- .print(.count(empty), " ", N).
