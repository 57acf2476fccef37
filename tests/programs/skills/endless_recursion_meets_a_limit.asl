// Recursion on ever new arguments ends the run.
skill top[objective(done)] <- count(0).
skill count(N)[objective(done)] <- count(N + 1).
//! nested skills
