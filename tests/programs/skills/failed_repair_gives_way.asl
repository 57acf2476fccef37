// The better repair stops applying, and another is chosen.
mind skills[nominate([enter])].
key.
skill enter[objective(inside)] : open <- do(inside).
skill unlock[objective(open), value(50)] : key <- turn.
skill force[objective(open), value(10)] <- do(open).
+!turn <- .print("the key snaps"); -key.
+!do(What) <- .print(What); +What.
//> the key snaps
//> open
//> inside
