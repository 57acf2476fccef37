// A plan changes a belief long after the mind has come to rest.
temporal rise : lit & not last(lit) <- on.
temporal fall : last(lit) & not lit <- off.
!switch.
+!switch <- .wait(1000); +lit; .wait(1000); -lit.
+on <- .now(T); .print(T, " on").
+off <- .now(T); .print(T, " off").

//> 10 on
//> 20 off
