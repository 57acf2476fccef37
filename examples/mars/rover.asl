// Steels's explorer. Each behaviour inhibits all below it. A rover has no map, no memory and no radio.
param crumbs(true).

behaviour move(Way) : bumped & .pick(.range(Way, 0, 7)).
behaviour unload : carrying & at_base.
// Two crumbs down for each one taken up: a trail grows while it leads to samples, and fades when it does not.
behaviour lay_crumbs_and_move(Way) : carrying & crumbs(true) & uphill(Way).
behaviour move(Way) : carrying & uphill(Way).
behaviour pick_up : sample.
behaviour move_and_take_crumb(Way) : .pick(crumbs_downhill(Way)).
// Mostly straight on, which covers far more ground than a new direction at each step.
behaviour move((Way + Swerve) mod 8) : heading(Way) & .pick(.member(Swerve, [0, 0, 0, 0, 1, 7])).
