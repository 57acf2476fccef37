concept day : not night.
concept night : dark.
dark :- not day.
//! depends on itself through `not` or a count
