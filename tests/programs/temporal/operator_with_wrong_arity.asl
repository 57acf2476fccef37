temporal wrong : start <- until(p).

//! until
