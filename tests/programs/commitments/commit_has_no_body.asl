commit wave <- .print(hello).

//! body
