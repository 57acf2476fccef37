temporal wrong : start <- last(p).

//! last
