mind intentions[boldness(0)].
intention fed.
+!fed <- +fed.
//! `boldness(0)` needs a whole number from 1 up
