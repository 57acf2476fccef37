// The towers of Hanoi, with each move a belief that a plan reacts to.
moves(0).
!go.
+!go <- !move(17,a,b,c); ?moves(M); .print("moves ",M); .stopMAS.
+!move(0,_,_,_).
+!move(N,A,B,C) <- !move(N-1,A,C,B); +moved(N,A,B); !move(N-1,C,B,A).
+moved(N,A,B) : moves(M) <- -+moves(M+1); -moved(N,A,B).
