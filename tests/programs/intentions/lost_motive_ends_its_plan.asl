// The plan ends with its subgoals, even while it waits.
rain.
intention sheltered[motive(rain)] : rain.
+!sheltered <- .print(running); !run; .print(wrong).
+!run <- .wait(1000); .print(wrong).
!clear.
+!clear <- .wait(300); -rain; .print(dry).
//> running
//> dry
