wording tall(Who).
//! this wording has no words
