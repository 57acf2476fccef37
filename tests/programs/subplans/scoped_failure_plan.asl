// A failure plan among sub-plans handles a scoped goal.
!go.
+!go <- !trip(sea); .print(home).
+!trip(To) <- !drive; .print(arrived). {
    +!drive <- .fail.
    -!drive <- .print("train to ", To).
}

//> train to sea
//> arrived
//> home
