// `mopsus test` runs each plan labelled @[test].

{ include("host.asl") }

@[test]
+!boiling_fills_the_pot
   <- !boil;
      !assert_true(cups(4)).

@[test]
+!pouring_takes_a_cup
   <- -+cups(2);
      !pour;
      ?cups(Left);
      !assert_equals(1, Left).
