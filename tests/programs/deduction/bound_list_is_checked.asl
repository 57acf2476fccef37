// What a variable stands for is checked in the run.
chores(sweep).
mind deduction(Chores) : chores(Chores).
//! `deduction(sweep)` needs a list
