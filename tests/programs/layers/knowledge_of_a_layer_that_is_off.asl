// Switching a layer off must not give its knowledge to those below.
mind layers([low, high])[vertical] : social.
mind layers([low])[vertical].
knowledge map[layer(high)].
map.
behaviour a[layer(low)] : not done <- +done; .print(done).
behaviour b[layer(low)] : map & not leaked <- +leaked; .print(leaked).
behaviour c[layer(high)] : false <- .print(c).
//> done
