// Knowledge belongs to one layer.
knowledge map.
behaviour go : map <- .print(go).
//! this knowledge has no layer
