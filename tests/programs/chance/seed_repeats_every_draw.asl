// Setting the seed again repeats numbers, picks and shuffles.
!go.
+!go <- !deal(A); !deal(B); if (A == B) { .print(same) }.
+!deal([N, M, Pick, Order]) <- .set_random_seed(5); .findall(C, .range(C, 1, 40), Cards);
    N = math.random(9); .random(M); .random(Cards, Pick); .shuffle(Cards, Order).

//> same
