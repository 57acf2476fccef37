at(depot). fuel(60). load(0). capacity(30).
road(depot, mill, 4). road(mill, ford, 2). road(ford, inn, 7). road(inn, quay, 3).
road(depot, farm, 6). road(farm, quay, 9). road(mill, barn, 1). road(barn, inn, 8).
tariff(light, 2). tariff(heavy, 5).

class(Weight, light) :- Weight < 10.
class(Weight, heavy) :- Weight >= 10.
fits(Weight) :- load(Load) & capacity(Most) & Load + Weight <= Most.
way(Place, Place, 0).
way(From, To, Length) :- road(From, Via, First) & way(Via, To, Rest) & Length = First + Rest.

+!quote(Weight, Cost) : fits(Weight) & class(Weight, Class) & tariff(Class, Rate) & way(depot, quay, Length)
   <- Cost = Rate * Length.
+!quote(_, 0).

+!deliver(Parcel, Weight, To) : fits(Weight) <- !take(Parcel, Weight); !go(To); !leave(Parcel); !go(depot).
+!deliver(Parcel, _, _) <- .print("no room for ", Parcel).
-!deliver(Parcel, _, To) <- .print("could not bring ", Parcel, " to ", To); !go(depot).

+!take(Parcel, Weight) : load(Load) <- -+load(Load + Weight); +carrying(Parcel, Weight).
+!leave(Parcel) : carrying(Parcel, Weight) & load(Load) <- -carrying(Parcel, Weight); -+load(Load - Weight).

+!go(To) : at(To).
+!go(To) : at(Here) & road(Here, Next, Length) & way(Next, To, _) <- !burn(Length); -+at(Next); !go(To).
+!go(depot) : at(Here) & way(depot, Here, Length) <- !burn(Length); -+at(depot).

+!burn(Length) : fuel(Fuel) & Fuel >= Length <- -+fuel(Fuel - Length).
+!burn(Length) <- -+fuel(60); !burn(Length).

+closed(From, To) : road(From, To, Length) <- -road(From, To, Length); +was(From, To, Length).
-closed(From, To) : was(From, To, Length) <- -was(From, To, Length); +road(From, To, Length).
