// `.intend` finds every goal on a stack, however deep.
!pack(van).
+!pack(van) <- !pack(crate); +packed.
+!pack(crate) <- !wrap; +packed.
+!wrap <- !pack(vase); +packed.
+!pack(vase) <- .setof(X, .intend(pack(X)), L); .print(L).

//> [crate,van,vase]
