param size(6000).
!start.

+!start : size(N) <- !short(N); !format(N); !parse(N); !long(N); .print(done).

+!short(N)
   <- for (.range(I, 1, N)) {
         .concat("Cup ", I, S); .upper_case(S, U); .lower_case(U, L); .replace(L, "[0-9]+", "n", "cup n")
      }.
+!format(N) <- for (.range(I, 1, N)) { .puts("cup #{I}", S); .delete("cup", S, Rest); .reverse(Rest, _) }.
+!parse(N) <- for (.range(I, 1, N)) { .term2string(cup(I, [tea, "hot"]), S); .term2string(T, S); T = cup(I, _) }.
+!long(N)
   <- .findall(cup(I), .range(I, 1, N), Cups); .term2string(Cups, Text); .term2string(Back, Text); Back == Cups;
      .count(.substring("cup", Text, _), N); .replace(Text, "cup", "mug", Mugs); .count(.nth(_, Mugs, "m"), N).
