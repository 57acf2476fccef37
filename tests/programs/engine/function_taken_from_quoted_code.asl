// A function taken out of quoted code has its value when it is a goal's argument, or is believed.
cup(1).
!go.
+!go
   <- {!Goal} = {!show(.count(cup(_)))};
      !Goal;
      Step = {!show(.count(cup(_)))};
      +noted(Step);
      ?noted(Noted);
      .print(Noted).
+!show(N) <- .print(N + 1).
//> 2
//> { !show(1) }
