// `.drop_all_intentions` drops the waiting intentions.
!go.
+!go <- !!ring; .wait(20); .drop_all_intentions; .print(dropped).
+!ring <- .print(begun); .wait(100); .print(never).

//> begun
//> dropped
