// A layer that is listed twice is above itself, and loses its own knowledge.
mind layers([low, high, low])[vertical].
behaviour a[layer(low)] : not done <- +done.
behaviour b[layer(high)] : false <- +done.
//! twice
