param size(10000).
!start.

+!start : size(N) <- !set(N); !map(N); !queue(N); !heap(N); .print(done).

+!set(N)
   <- .set.create(S);
      for (.range(I, 1, N)) { .set.add(S, item(I)); .member(item(I), S); .set.union(S, [item(1)]) };
      .set.copy(S, T); .set.intersection(T, S);
      for (.member(Item, T)) { .set.difference(S, [Item]) }.
+!map(N)
   <- .map.create(M);
      for (.range(I, 1, N)) { .map.put(M, I, cup(I)); .map.key(M, I) };
      for (.map.key(M, K)) { .map.get(M, K, V); .map.remove(M, K, V) }.
+!queue(N) <- .queue.create(Q); !churn(Q, N).
+!heap(N) <- .queue.create(Q, priority); !churn(Q, N).

+!churn(Q, N)
   <- for (.range(I, 1, N)) { .queue.add(Q, (I * 7919) mod N) };
      while (not .empty(Q)) { .queue.head(Q, X); .queue.remove(Q, X) }.
