// `Mean` is the simulated nanoseconds that `Goal` takes. That counts reasoning cycles and waits, not work within a step.

@testing::performance[atomic]
+!check_performance(Goal, Times, Mean)
   <- .nano_time(Start);
      for (.range(_, 1, Times)) { !Goal };
      .nano_time(End);
      Mean = (End - Start) / Times.
