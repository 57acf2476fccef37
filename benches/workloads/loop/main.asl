// A while loop that updates beliefs and builds strings.
n(0). evens(0).
!go.

+!go
   <- while (n(N) & N < 300000) {
          -+n(N + 1);
          if (N mod 2 == 0) { ?evens(E); -+evens(E + 1) }
          else { .concat("item", N, S); +last(S); -last(_) }
      };
      ?evens(E); .print("evens ", E); .stopMAS.
