mind foresight(solve_m).
!commute.
+!commute <- wash; !dress; walk; walk.
+!dress : .will(rain) <- .print(umbrella).
+!dress <- .print(hat).
