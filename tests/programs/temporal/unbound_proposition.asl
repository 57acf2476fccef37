temporal wrong : start <- give(_).

//! cannot be made true, as it has an unbound variable
