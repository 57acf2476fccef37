rich(cy).
!m. +!m <- .answer(knows(self,that(rich(_))),S); .print(S).
//> I know that cy is rich.
