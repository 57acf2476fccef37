temporal wrong : start <- !go.

//! is a formula, and has no steps
