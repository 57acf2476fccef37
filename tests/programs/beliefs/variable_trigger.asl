// A variable trigger catches every belief event and test goal.
!go.
+!go <- +door(open); -door(open); ?window(shut).
+B[source(self)] <- .print(added, " ", B).
-B[source(self)] <- .print(removed, " ", B).
+?Q[source(self)] <- .print(asked, " ", Q).

//> added door(open)
//> removed door(open)
//> asked window(shut)
