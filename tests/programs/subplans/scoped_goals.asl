// A sub-plan is visible only inside its goal, hides outer plans and sees the goal's bindings.
!go.
+!go <- !cook(rice); !stir.
+!cook(Dish) <- !stir; !serve. {
    +!stir <- .print("stirring ", Dish).
}
+!stir <- .print("outer stir").
+!serve <- .print(served).

//> stirring rice
//> served
//> outer stir
