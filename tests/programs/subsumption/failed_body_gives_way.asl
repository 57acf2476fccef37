// A body that fails is passed over until a belief changes.
behaviour jump : not over <- .fail.
behaviour climb : not over <- +over; .print(climb).
//> climb
//! the mind chose `jump`, which failed
