temporal wrong : last(p(X) | q(Y)) <- r(X, Y).

//! could be anything at all in the past
