// A rule can be told.
!go.
rain.
+!go <- .send(self, tell, { wet(X) :- rain & X = lawn }); .wait(40); ?wet(W); .print(W).

//> lawn
