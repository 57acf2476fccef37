// A sub-plan that reacts to a belief starts after the events that were already waiting.
!watch. !go.
+!watch <: false <- .print(watching). { +bell <- .print(reaction). }
@go[atomic] +!go <- ++bell; !!other.
+!other <- .print(other).

//> watching
//> other
//> reaction
