// Only a last call to the same name and arity drops its frame.
!go.
+!go <- !down(3); !ping(2); .print(end).
+!down(0) <- !depth; .print(bottom).
+!down(N) <- !down(N - 1).
+!ping(0) <- !depth; .print(bottom).
+!ping(N) <- !pong(N).
+!pong(N) <- !ping(N - 1).
+!depth <- .intention(_, _, Stack, current); .length(Stack, N); .print(N).

//> 3
//> bottom
//> 7
//> bottom
//> end
