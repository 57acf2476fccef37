mind lookahead([2]).
operator toss[chance(0.7)] <- +heads.
operator toss[chance(0.7)] <- +tails.
//! add up to 1 at most
