// A `;` missing at the end of a line is only a warning.
!go.
+!go <- .print(wash)
    !dry
    .print(fold).
+!dry <- .print(dry).

//> wash
//> dry
//> fold
//! `;`
