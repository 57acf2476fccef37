// `.abolish` removes beliefs of every source and raises an event for each.
!go.
crumb(1)[source(ann)]. crumb(2). crumb(3)[source(percept)].
+!go <- .abolish(crumb(_)); .wait(20); .print(.count(crumb(_))).
-crumb(N) <- .print(N).

//> 1
//> 2
//> 3
//> 0
