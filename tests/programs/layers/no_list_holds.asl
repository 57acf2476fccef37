// While no list holds, every layer is off.
mind layers([work]) : awake.
behaviour dig[layer(work)] : not dug <- .print(dig); +dug.
!rise.
+!rise <- .wait(300); .print(up); +awake.
//> up
//> dig
