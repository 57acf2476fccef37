// `.wait` wakes for an instance.
concept ready : part(a) & part(b).
!watch. !build.
+!watch <- .wait(ready); .print(ready).
+!build <- +part(a); .wait(50); .print(last); +part(b).
//> last
//> ready
