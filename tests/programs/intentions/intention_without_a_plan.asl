intention fed.
//! the mind chose `fed`, which failed
