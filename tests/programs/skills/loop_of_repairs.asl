// The better repair needs what it is meant to lead to, so the lesser is taken.
mind skills[nominate([hatch])].
skill hatch[objective(hen)] : egg <- do(hen).
skill lay[objective(egg), value(90)] : hen <- do(egg).
skill buy[objective(egg), value(10)] : shop_open <- do(egg).
+!do(What) <- .print(What); +What.
!morning.
+!morning <- .wait(1000); .print(morning); +shop_open.
//> morning
//> egg
//> hen
