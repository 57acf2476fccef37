// Steers toward its neighbours, along with them, and away from those that are too close.

param cohere(0.03).
param match(0.05).
param separate(0.015).
param separation(1).

// Adds up what each neighbour contributes to the turn.
pull([], _, _, _, _, X, Y, X, Y).
pull([bird(DX, DY, VX, VY) | Others], Far, Close, Match, Limit, X0, Y0, X, Y) :- DX * DX + DY * DY >= Limit
    & pull(Others, Far, Close, Match, Limit, X0 + Far * DX + Match * VX, Y0 + Far * DY + Match * VY, X, Y).
pull([bird(DX, DY, VX, VY) | Others], Far, Close, Match, Limit, X0, Y0, X, Y) :- DX * DX + DY * DY < Limit
    & pull(Others, Far, Close, Match, Limit, X0 + Close * DX + Match * VX, Y0 + Close * DY + Match * VY, X, Y).

+view(_, _, VX, VY, Neighbours)
    : cohere(Cohere) & match(Match) & separate(Separate) & separation(Gap)
    & pull(Neighbours, Cohere, Cohere - Separate, Match, Gap * Gap, 0, 0, PullX, PullY)
    & Count = math.max(.length(Neighbours), 1)
   <- fly(VX + PullX / Count, VY + PullY / Count).
