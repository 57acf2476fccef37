// A layer's knowledge is hidden from those below it only.
mind layers([low, middle, high])[vertical].
knowledge map[layer(middle)].
map.
behaviour a[layer(low)] : map & not saw(low) <- .print(low); +saw(low).
behaviour b[layer(middle)] : map & not saw(middle) <- .print(middle); +saw(middle).
behaviour c[layer(high)] : map & not saw(high) <- .print(high); +saw(high).
//> middle
//> high
