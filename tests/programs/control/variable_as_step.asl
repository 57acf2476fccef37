// A variable can stand for a goal, a belief or a whole body.
!go.
+!go <- G = wave(2); !G; B = flag(up); +B; ?B; -B; Body = { .print(one); !wave(3) }; Body; A = .print(two); A.
+!wave(N) <- .print(wave, N).

//> wave2
//> one
//> wave3
//> two
