// `mopsus test` runs each plan labelled @[test], in the project's world.

{ include("host.asl") }

@[test]
+!boiling_fills_the_pot
   <- !boil;
      !assert_true(cups(4)).

@[test]
+!pouring_takes_a_cup
   <- brew;
      !pour;
      ?cups(Left);
      !assert_equals(3, Left).
