// A large table is searched by a ground part inside an argument, and still answers in order.
holds(at(box(7), first)). holds(raining). holds(at(shelf, 7)). holds(at(box(7)[heavy], marked)). holds(at(_, anywhere)).

!go.
+!go <- for (.range(I, 1, 30)) { +>holds(at(box(I), I * 2)) };
        .findall(P, holds(at(box(7), P)), Before); .print(Before);
        -holds(at(box(7), 14)); +holds(at(box(7), front));
        .findall(P, holds(at(box(7), P)), After); .print(After).

//> [first,marked,anywhere,14]
//> [front,first,marked,anywhere]
