// An eager behaviour that has failed is passed over, as any other is.
behaviour jump[eager] : not over <- .fail.
behaviour climb : not over <- +over; .print(climb).
//> climb
//! the mind chose `jump`, which failed
