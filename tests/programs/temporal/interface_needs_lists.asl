mind temporal[accepts(ask)].

//! `accepts` needs a list of names
