// A step that does not apply fails the whole, though a later one could act.
skill leave[objective(outside)] <- dress; walk.
skill dress[objective(dressed)] : has(coat) <- do(dressed).
skill walk[objective(outside)] <- do(outside).
+!do(What) <- .print(What); +What.
!deliver.
+!deliver <- .wait(1000); .print(delivery); +has(coat).
//> delivery
//> dressed
//> outside
