// A rule's head can carry annotations that its body computes.
reading(7)[by(left), by(right)].
warm(T)[sensor(S)] :- reading(T)[by(S)] & T > 5.
!go.
+!go <- .findall(S, warm(_)[sensor(S)], L); .print(L).

//> [left,right]
