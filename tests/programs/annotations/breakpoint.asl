// `breakpoint` has no effect on a normal run.
!go.
@here[breakpoint] +!go <- .print(one); .print(two).

//> one
//> two
