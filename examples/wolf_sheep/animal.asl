// What sheep and wolves share: a random walk, and now and then the urge to breed.

step(DX, DY)
   :- .random([by(-1,-1), by(0,-1), by(1,-1), by(-1,0), by(1,0), by(-1,1), by(0,1), by(1,1)], Step, 0)
    & Step = by(DX, DY).

// Draws steps until one stays in the meadow.
next_cell(X, Y, NewX, NewY)
   :- meadow(Size) & step(DX, DY)
    & NewX = X + DX & NewX >= 0 & NewX < Size
    & NewY = Y + DY & NewY >= 0 & NewY < Size.

urge(Rate, breed) :- math.random < Rate.
urge(_, rest).
