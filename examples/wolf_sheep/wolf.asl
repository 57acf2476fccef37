// Hunts in a neighbouring cell whenever it finds itself in a new one.

{ include("animal.asl") }

param wolf_breeding(0.1).

+at(X, Y) : next_cell(X, Y, NewX, NewY) & wolf_breeding(Rate) & urge(Rate, Urge) <- hunt(NewX, NewY, Urge).
