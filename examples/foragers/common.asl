// What the world and the foragers both know.
param size(150).
param sight(15).
