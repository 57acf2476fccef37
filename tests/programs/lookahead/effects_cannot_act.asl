mind lookahead([1]).
operator go <- walk.
//! cannot act or have goals
