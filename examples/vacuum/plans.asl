// A procedure: search the room depth first. The stack of goals remembers the way back.
!start.
+!start : style(plans) <- !sweep.
+!start.

+!sweep : at(X, Y) <- +swept(X, Y); if (dirt) { suck }; !branch_out.

+!branch_out : facing(Now) & by_turns(Now, Way) & beside(Way, X, Y) & not swept(X, Y)
    <- !go(Way); !sweep; ?opposite(Way, Back); !go(Back); !branch_out.
+!branch_out.

+!go(Way) : facing(Way) <- forward.
+!go(Way) <- turn; !go(Way).

opposite(Way, Back) :- right_of(Way, Side) & right_of(Side, Back).
// The four ways, by how many turns each takes.
by_turns(Now, Way) :- Way = Now | right_of(Now, Way) | opposite(Now, Way) | right_of(Way, Now).
