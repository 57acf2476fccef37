// Drives on whenever the next cell is free, and cannot reverse. No plan says when to give way.

param strategy(solve_m).
param careful([ann]).

mind foresight(Strategy) : strategy(Strategy) & careful(Names) & .my_name(Me) & .member(Me, Names).

!cross.

@there
+!cross : across.

@drive_on
+!cross : not across & not blocked <- drive; !cross.

@held_up
+!cross : blocked & not at_ramp <- .print("there is a car in my way"); .wait(not blocked); !cross.

@give_way[preference(1)]
+!cross : at_ramp <- .print("after you"); pause; !cross.

-!cross[error(future_issue(Issue))] <- .print("I foresee being ", Issue, ", so I stay at home").
