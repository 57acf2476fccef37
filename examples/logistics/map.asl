// Two cities, each with a post office and an airport. The world and the dispatcher both know this.
link(truck1, office1, airport1). link(plane, airport1, airport2). link(truck2, airport2, office2).

route(Vehicle, From, To) :- link(Vehicle, From, To) | link(Vehicle, To, From).
