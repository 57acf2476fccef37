// A message's content keeps its namespace.
!go.
+!go <- .send(self, tell, farm::hen(1)); .wait(30); .send(self, achieve, farm::feed); .wait(30);
    .send(self, askOne, farm::hen(_), NS::A); .print(NS, " ", A).
+farm::hen(N) <- .print(hen, N).
+!farm::feed <- .print(fed).

//> hen1
//> fed
//> farm hen(1)[source(mail_keeps_namespace)]
