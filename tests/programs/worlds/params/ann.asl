param mood(calm).
!main.
+!main : mood(M) <- look; .print(M).
