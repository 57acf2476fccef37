// Changes among many facts, one at a time and in bulk.
concept alone(X) : node(X) & not link(X, _) & not link(_, X).
!main.
+!main
    <- for (.range(I, 1, 600)) { +node(I) }; !show;
       for (.range(I, 1, 599)) { +link(I, I + 1) }; !show;
       -link(9, 10); -link(10, 11); !show; .abolish(link(_, _)); !show; .abolish(node(_)); +node(1); !show.
+!show <- .print(.count(alone(_))).
//> 600
//> 0
//> 1
//> 600
//> 1
