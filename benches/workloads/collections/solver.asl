// Sets, maps and queues: a breadth-first search of numbers, by doubling, tripling and adding seven.
places(60013).
!start.

+!start
   <- .queue.create(Open); .set.create(Seen); .map.create(Depths);
      .queue.add(Open, at(1, 0)); .set.add(Seen, 1);
      !search(Open, Seen, Depths);
      .findall(D * N, .map.key(Depths, D) & .map.get(Depths, D, N), Weights);
      .print("reached ", .length(Seen), " in ", math.sum(Weights), " moves");
      .stopMAS.

+!search(Open, _, _) : .length(Open, 0).
+!search(Open, Seen, Depths) : places(Size)
   <- .queue.remove(Open, at(X, D));
      .map.get(Depths, D, N, 0); .map.put(Depths, D, N + 1);
      for (.member(Y, [(X * 2) mod Size, (X * 3) mod Size, (X + 7) mod Size])) {
         if (not .member(Y, Seen)) { .set.add(Seen, Y); .queue.add(Open, at(Y, D + 1)) }
      };
      !search(Open, Seen, Depths).
