// With no layer named it binds them all, but plans see every belief.
secret.
suppress secret.
behaviour guess : not secret & not done <- !tell; +done.
+!tell : secret <- .print("the plan knows").
//> the plan knows
