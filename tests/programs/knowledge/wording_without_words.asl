wording tall(Who).
//! this wording has no list of words
