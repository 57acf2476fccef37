// A plan term takes the values of bound variables, and keeps the others free.
!go.
+!go <- Who = ann; .add_plan({ +!greet(How) <- .print(How, " ", Who) }); !greet(hi); !greet(yo);
    +{ +!wave <- .print(wave) }; !wave.

//> hi ann
//> yo ann
//> wave
