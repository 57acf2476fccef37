temporal promise : start <- next(go).
temporal forbid <- not go.

//! no state satisfies the temporal rules in tick 1
//! [go]
