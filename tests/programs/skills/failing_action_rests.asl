// An action whose plan fails is not tried again until a belief changes.
skill open[objective(opened)] <- pull.
+!pull <- .print(pull); ?oiled; +opened.
!oil.
+!oil <- .wait(1000); +oiled.
//> pull
//> pull
//! the mind chose `pull`, which failed
