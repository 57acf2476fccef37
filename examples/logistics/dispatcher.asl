{ include("map.asl") }

mind lookahead([20, 20]).

operator go(Vehicle, To) : route(Vehicle, From, To) & at(Vehicle, From)
    <- -at(Vehicle, From); +at(Vehicle, To).
operator load(Parcel, Vehicle) : bound_for(Parcel, _) & at(Parcel, Place) & link(Vehicle, _, _) & at(Vehicle, Place)
    <- -at(Parcel, Place); +at(Parcel, Vehicle).
operator unload(Parcel) : bound_for(Parcel, _) & at(Parcel, Vehicle) & at(Vehicle, Place)
    <- -at(Parcel, Vehicle); +at(Parcel, Place).
operator wait : not chore(_).

// The places lie on a line, so a parcel's legs are those between where it is and where it is bound.
stop(office1, 1). stop(airport1, 2). stop(airport2, 3). stop(office2, 4).
heads_for(From, To, Goal) :- stop(From, F) & stop(To, T) & stop(Goal, G) & (T - F) * (G - F) > 0.

concept leg(Parcel, Vehicle, From, To)
    : bound_for(Parcel, Goal) & route(Vehicle, From, To) & heads_for(From, To, Goal)
    & (at(Parcel, From) | at(Parcel, Vehicle) | leg(Parcel, Other, _, From) & Other \== Vehicle).

// Each step that is sure to be needed costs 1. A trip that serves two parcels is one instance, so this never overestimates.
concept chore(load(Parcel, Vehicle))[reward(-1)] : leg(Parcel, Vehicle, _, _) & not at(Parcel, Vehicle).
concept chore(unload(Parcel, Vehicle))[reward(-1)] : leg(Parcel, Vehicle, _, _) | bound_for(Parcel, _) & link(Vehicle, _, _) & at(Parcel, Vehicle).
concept chore(go(Vehicle, From))[reward(-1)] : leg(Parcel, Vehicle, From, _) & not at(Parcel, Vehicle) & not at(Vehicle, From).
concept chore(go(Vehicle, To))[reward(-1)] : leg(Parcel, Vehicle, _, To) & not (at(Parcel, Vehicle) & at(Vehicle, To)).
