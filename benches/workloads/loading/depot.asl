// Loading source: a module of beliefs, rules and plans is included 500 times.
!load(500, 0).

+!load(0, Sum) <- .print("cost ", Sum); .stopMAS.
+!load(N, Sum)
   <- .concat("van", N, Text); .term2string(Van, Text);
      .include("van.asl", Van);
      !Van::quote(N mod 40, Cost);
      !load(N - 1, Sum + Cost).
