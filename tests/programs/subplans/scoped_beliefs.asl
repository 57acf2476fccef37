// A sub-plan reacts to a belief only while its goal is pursued.
!go. !knock.
+!go <- !guard(gate); .print(relieved).
+!guard(Post) <: false <- .print(on_duty). {
    +knock(2) <- .print(leaving); .done.
    +knock(N) <- .print(Post, N).
}
+!knock <- .wait(30); ++knock(1); .wait(30); ++knock(2); .wait(30); ++knock(3); .print(end).

//> on_duty
//> gate1
//> leaving
//> relieved
//> end
