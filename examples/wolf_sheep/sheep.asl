// Grazes a neighbouring cell whenever it finds itself in a new one.

{ include("animal.asl") }

param sheep_breeding(0.2).

+at(X, Y) : next_cell(X, Y, NewX, NewY) & sheep_breeding(Rate) & urge(Rate, Urge) <- graze(NewX, NewY, Urge).
