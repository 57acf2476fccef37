// Always takes the step that leads nearest to its destination. Without foresight, a wall stops it for good.

param strategy(solve_m).
param certainty(0).
param north(true).
param allowance(1e12).

mind foresight(Strategy)[certainty(Least), allowance(Steps)] : strategy(Strategy) & certainty(Least) & allowance(Steps).

{ include("ways.asl") }

!arrive.

@there[cost(0)]
+!arrive : pos(X, Y) & destination(X, Y).

@step[preference(Distance), cost(Cost)]
+!arrive : pos(X, Y) & destination(GoalX, GoalY) & size(Size) & north(North)
         & way(Way, DX, DY, Cost) & (DY >= 0 | North == true)
         & U = X + DX & V = Y + DY & U >= 0 & V >= 0 & U < Size & V < Size & not wall(U, V)
         & Distance = math.sqrt((U - GoalX) ** 2 + (V - GoalY) ** 2)
   <- move(Way); !arrive.

-!arrive[error(future_issue(allowance))] <- .print("I have thought for too long"); .stopMAS.
-!arrive[error(future_issue(Issue))] <- .print("I foresee ", Issue, ", so I stay where I am").
