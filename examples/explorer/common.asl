// What the world and the agent agree on.

// opportunistic, random, goal, or figure10 or figure11 to replay the paper's runs.
param mode(opportunistic).

segment(path1, home, school, 2). segment(path1, school, gym, 1).
segment(path2, home, plaza, 2).  segment(path2, plaza, school, 4).
segment(path3, home, company, 2). segment(path3, company, school, 3).
road(Road, From, To, Length) :- segment(Road, From, To, Length) | segment(Road, To, From, Length).

// These cannot be seen, so not seeing them says nothing.
occluded contains(_, _).
occluded knows(_, _).
occluded edible(_).
occluded potable(_).
