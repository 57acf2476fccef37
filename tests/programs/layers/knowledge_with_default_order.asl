// With no list, the default order says what is below.
knowledge map[layer(intentions)].
map.
behaviour peek : map & not leaked <- +leaked; .print(leaked).
intention home : map.
+!home <- .print(home); +home.
//> home
