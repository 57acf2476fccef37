mind foresight(one).
!build(house).
+!build(house) <- !build(roof); .print(built).
+!build(roof) <- .fail.
-!build(roof) <- .print("skips roof").
