// A belief's event reaches a sub-plan as well as a plan at the top level.
!watch(a). !watch(b). !ring.
+!watch(W) <: over <- .print(watching). {
    +bell <- .print(W).
}
+bell <- .print(top).
+!ring <- .wait(30); ++bell; .wait(30); +over.

//> watching
//> watching
//> top
//> a
//> b
