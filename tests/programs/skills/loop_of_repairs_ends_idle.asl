// Each needs what the other brings about, so nothing can be done.
skill hatch[objective(hen)] : egg <- do(hen).
skill lay[objective(egg)] : hen <- do(egg).
+!do(What) <- .print(What); +What.
//= idle 2 loop_of_repairs_ends_idle.reward=0
