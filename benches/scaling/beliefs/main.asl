param size(1200).
!start.

+!start : size(N) <- !gather(N); !groups(N); !nested(N); !oldest(N); !spaces(N); .print(done).

+!gather(N)
   <- for (.range(I, 1, N)) { +cup(I, I mod 7); .count(cup(_, _), I) };
      .findall(I, cup(I, _), _); .setof(K, cup(_, K), _); .max(I, cup(I, _), N); .abolish(cup(_, _)).
+!groups(N)
   <- for (.range(I, 1, N)) { +item(I, I div 4) };
      for (.range(G, 0, N div 4)) { .count(item(_, G), _); .abolish(item(_, G)) }.
+!nested(N)
   <- for (.range(I, 1, N)) { +holds(at(box(I), shelf)) };
      for (.range(I, 1, N)) { ?holds(at(box(I), _)) }.
+!oldest(N) <- for (.range(I, 1, N)) { .assertz(job(I)) }; while (job(I)) { -job(I) }.
+!spaces(N) <- for (.range(I, 1, N)) { .concat(room, I, Text); .term2string(Room, Text); +Room::lit; ?Room::lit }.
