// A `select__option` rule filters the applicable plans, and the first that is left runs.
select__option(_, _, Plan, _) :- Plan =.. [Label, _, _, _] & not walk = Label.
!go.
+!go <- !travel.
@walk +!travel <- .print(walk).
@cycle +!travel <- .print(cycle).
@fly +!travel <- .print(fly).

//> cycle
