intention fed <- +fed.
//! body
