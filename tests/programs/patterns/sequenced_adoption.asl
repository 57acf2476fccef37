// `sga` starts no second instance of a goal while one is pursued.
!go.
+!go <- ++order(1); .wait(10); ++order(2).
{ begin sga("+order(N)", "true", bake(N)) }
{ end }
+!bake(N) <- .print(in, N); .wait(60); .print(out, N).

//> in1
//> out1
