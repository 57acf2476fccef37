mind lookahead([level(2, [wlak])]).
operator walk.
//! there is no operator `wlak`
//! did you mean `walk`?
