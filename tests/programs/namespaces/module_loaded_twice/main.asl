{ include("counter.asl", left) }
{ include("counter.asl", right) }
!go.
+!go <- !left::step; !left::step; !right::step; ?left::value(L); ?right::value(R); .print(L, " ", R);
    .include("counter.asl", Fresh); !Fresh::step; ?Fresh::value(F); .print(F); .stopMAS.
