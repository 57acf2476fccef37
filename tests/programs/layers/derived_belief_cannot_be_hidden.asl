// Only what is stored can be suppressed.
danger :- smoke.
suppress danger.
behaviour flee : danger <- .print(flee).
//! `danger` follows from other beliefs, so it cannot be hidden
