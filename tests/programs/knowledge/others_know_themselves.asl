// Others are taken to know what is believed of them, and nothing else.
tall(bo). ~rich(bo). tall(cy).
!main.
+!main
    <- for (.member(A, [that(tall(bo)), whether(rich(bo)), that(~rich(bo)), that(tall(cy)), whether(old(bo))])
            & .truth(knows(bo, A), V)) { .print(A, " ", V) }.
//> that(tall(bo)) true
//> whether(rich(bo)) true
//> that(~rich(bo)) true
//> that(tall(cy)) false
//> whether(old(bo)) false
