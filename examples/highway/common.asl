// What the world and the driver both know. Distances are in feet, and speeds in miles an hour.

// Each lane lies between two lines, counted from the left.
lane(a, 0, 12). lane(b, 12, 24). lane(c, 24, 36).

// The driver works out its own reward. The world has these too, only to measure it.
concept moving[reward((Speed - 40) / 10)] : speed(me, Speed).
concept crowded[reward(-1)] : tailing.
concept hurt[reward(-100)] : crashed.
