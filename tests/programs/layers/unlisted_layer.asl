// A layer that no list names could never act.
behaviour duck[layer(reactive)] <- .print(duck).
//! no `mind layers` has the layer `reactive`
