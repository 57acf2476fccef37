// A proof that leaves the action open is reported, as it is for a behaviour.
mind deduction([go(_)]).
do(go(_)).
//! has an unbound variable
