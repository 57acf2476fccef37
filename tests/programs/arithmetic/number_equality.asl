// Zero equals minus zero, and NaN does not equal itself.
!go.
+!go <- +level(0); +level(-0.0); .print(.count(level(_))); A = 0 / 0; B = 0 / 0; .eval(T, A == B); .print(T).

//> 1
//> false
