// Counts and lists follow the facts, down to none.
team(red). team(blue). plays(ann, red). plays(bo, red).
concept size(T, N) : team(T) & .count(plays(_, T), N).
concept largest(T) : size(T, N) & not (size(_, M) & M > N).
concept total(math.sum(L)) : .findall(N, size(_, N), L).
!main.
+!main <- !show; +plays(cy, blue); .abolish(plays(_, red)); !show.
+!show : total(Sum) <- .setof(size(T, N), size(T, N), L); .setof(T, largest(T), Top); .print(L, " ", Top, " ", Sum).
//> [size(blue,0),size(red,2)] [red] 2
//> [size(blue,1),size(red,0)] [blue] 1
