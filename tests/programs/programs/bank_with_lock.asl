// Atomic plans keep a shared balance right, and plain ones lose an update.
safe(0). racy(0).
!go.
+!go <- !add_safely(1) |&| !add_safely(2) |&| !add_safely(4); !add(1) |&| !add(2) |&| !add(4);
    .findall(S, safe(S), Ss); .findall(R, racy(R), Rs); .print(Ss, " ", Rs).
@[atomic] +!add_safely(N) <- ?safe(B); C = B + N; -+safe(C).
+!add(N) <- ?racy(B); C = B + N; -+racy(C).

//> [7] [4]
