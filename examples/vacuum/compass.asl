// What the world and the robot both know. Y grows downward.
step(north, 0, -1). step(east, 1, 0). step(south, 0, 1). step(west, -1, 0).
right_of(north, east). right_of(east, south). right_of(south, west). right_of(west, north).
