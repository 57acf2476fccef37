intention fed[rating(high)].
+!fed <- +fed.
//! the rating of `fed` is `high`, which is not a number
