// Plans added at run time go last, or first with `begin`, and can be removed by label.
!go.
+!go <- .add_plan({ @low +!greet <- .print(low) }); !greet;
    .add_plan("@high +!greet <- .print(high).", self, begin); !greet;
    .remove_plan([high, base]); !greet.
@base +!greet <- .print(base).

//> base
//> high
//> low
