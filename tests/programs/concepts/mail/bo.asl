concept quorum : .count(vote(_)[source(ann)]) >= 2.
+quorum <- .print(quorum).
-quorum <- .print(lost).
