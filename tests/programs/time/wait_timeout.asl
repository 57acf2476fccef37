// A timeout fails `.wait`, unless a third argument takes the time waited.
!go.
+!go <- .wait({ +bell }, 30, T); if (T >= 30) { .print(elapsed) }; .wait(bell, 30); .print(never).
-!go[error(E)] <- .print(E).

//> elapsed
//> wait_timeout
