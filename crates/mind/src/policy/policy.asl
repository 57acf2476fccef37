// An agent whose mind has no goals has these after its own plans. That mind ranks options, and each is a solution for
// `act`, so it shares the reasoning cycle with plans, and foresight can try the others.

!mopsus::start.

@mopsus::start
+!mopsus::start <- .wait(.deliberate); !mopsus::act.

@mopsus::act[preference(Regret)]
+!mopsus::act : .option(Place, _::_, Regret)
   <- .take(Place, Steps); Steps;
      .wait(.deliberate); !mopsus::act.

// Deliberation has a price.
@mopsus::after
+!mopsus::after(Time, Steps) <- .wait(Time); Steps.

// If every future has a problem, the best option is as good as any.
@mopsus::despair
-!mopsus::act[error(future_issue(_))] <- !!mopsus::insist.

@mopsus::insist
+!mopsus::insist <- .take(0, Steps); Steps; !!mopsus::start.

@mopsus::recover
-!mopsus::act[| Why] <- .setback(Why); !!mopsus::start.

@mopsus::recover_again
-!mopsus::insist[| Why] <- .setback(Why); !!mopsus::start.
