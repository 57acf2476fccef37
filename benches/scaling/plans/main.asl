param size(200).
!start.

+!start : size(N) <- !choose(N); !look_up(N); !remove(N); !distinct(N); .print(done).

+!choose(N) <- !teach(choose, N); for (.range(I, 1, N)) { !lesson(choose, I) }.
+!look_up(N) <- !teach(look_up, N); for (.range(I, 1, N)) { .relevant_plans({ +!lesson(look_up, I) }, [_]) }.
+!remove(N) <- !teach(remove, N); for (.range(I, 1, N)) { .concat(remove, I, Text); .term2string(L, Text); .remove_plan(L) }.
+!distinct(N)
   <- for (.range(I, 1, N)) {
         .concat(task, I, Text); .term2string(Goal, Text); .concat("+!", Text, " <- true.", Plan); .add_plan(Plan); !Goal
      }.

+!teach(Topic, N)
   <- for (.range(I, 1, N)) { .concat("@", Topic, I, " +!lesson(", Topic, ", ", I, ") <- true.", Plan); .add_plan(Plan) }.
