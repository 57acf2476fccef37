// The first declaration whose condition holds says what may be nominated.
mind skills[nominate([sleep])] : night.
mind skills[nominate([work])].
skill work[objective(paid)] <- do(paid).
skill sleep[objective(rested)] <- do(rested).
+!do(What) <- .print(What); +What.
!dusk.
+!dusk <- .wait(500); .print(dusk); +night.
//> paid
//> dusk
//> rested
