capability sing.
commit do(tomorrow, sing).
+!sing.

//! tomorrow
