// An event that comes while its waiter is suspended takes effect on `.resume`.
!go.
+!go <- !!waiter; .wait(20); .suspend(waiter); +green; .wait(30); .print(resuming); .resume(waiter).
+!waiter <- .wait({ +green }); .print(woken).

//> resuming
//> woken
