// Many plans for one goal: a state machine with a plan for each of 600 transitions.
!start.

+!start
   <- for (.range(State, 0, 199) & .nth(I, [red, green, blue], Input)) {
         Next = (State * 7 + I * 31 + 1) mod 200;
         .add_plan({ +!step(State, Input, To) : not halted <- To = Next })
      };
      !run(30000, 0, 0).

+!run(0, State, Sum) <- .print("state ", State, " sum ", Sum); .stopMAS.
+!run(N, State, Sum)
   <- .nth((N * N div 7) mod 3, [red, green, blue], Input);
      !step(State, Input, Next);
      !run(N - 1, Next, Sum + Next).
