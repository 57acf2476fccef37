// The first branch whose condition holds is the only one to run.
!go.
+!go <- for (.member(T, [-5, 10, 25, 40])) {
        if (T < 0) { .print(ice) } elif (T < 15) { .print(cold) } elif (T < 30) { .print(mild) } else { .print(hot) }
    }
    if (false) { .print(never) }
    if (true) { } else { .print(never) }
    .print(end).

//> ice
//> cold
//> mild
//> hot
//> end
