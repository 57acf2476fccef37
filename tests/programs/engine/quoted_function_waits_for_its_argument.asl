// A function in a believed body stays a call while its argument is unbound.
job({ L = [a, b]; .print(.length(L)) }).
!go.
+!go <- ?job(Body); +copy(Body); ?copy(Again); Again.
//> 2
