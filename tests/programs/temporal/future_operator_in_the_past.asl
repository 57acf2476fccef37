temporal wrong : sometime(p) <- q.

//! sometime
