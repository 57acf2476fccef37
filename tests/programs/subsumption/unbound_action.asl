// An action must have no unbound variable.
behaviour go(Way) : not tired.
//! the action `go(Way)` has an unbound variable
