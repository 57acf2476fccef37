// Assertions. Each adds `test(Step, passed | failed, File, Line)`, and the plan that made it goes on.

@testing::equals[atomic]
+!assert_equals(Expected, Actual)
   <- !testing::judge(assert_equals(Expected, Actual), testing::same(Expected, Actual),
                      ["expected ", Expected, ", but got ", Actual]).

@testing::near[atomic]
+!assert_equals(Expected, Actual, Tolerance)
   <- !testing::judge(assert_equals(Expected, Actual, Tolerance),
                      .number(Actual) & Actual >= Expected - Tolerance & Actual <= Expected + Tolerance,
                      ["expected ", Expected, " give or take ", Tolerance, ", but got ", Actual]).

@testing::differs[atomic]
+!assert_not_equals(Unwanted, Actual)
   <- !testing::judge(assert_not_equals(Unwanted, Actual), not testing::same(Unwanted, Actual),
                      ["expected anything but ", Unwanted]).

@testing::holds[atomic]
+!assert_true(Space::Condition)
   <- !testing::judge(assert_true(Space::Condition), Space::Condition,
                      ["expected ", Space::Condition, " to hold"]).

@testing::holds_not[atomic]
+!assert_false(Space::Condition)
   <- !testing::judge(assert_false(Space::Condition), not Space::Condition,
                      ["expected ", Space::Condition, " not to hold"]).

@testing::contains[atomic]
+!assert_contains(Items, Item)
   <- !testing::judge(assert_contains(Items, Item), testing::collection(Items) & .member(Item, Items),
                      ["expected ", Item, " in ", Items]).

@testing::lacks[atomic]
+!assert_not_contains(Items, Item)
   <- !testing::judge(assert_not_contains(Items, Item), testing::collection(Items) & not .member(Item, Items),
                      ["expected no ", Item, " in ", Items]).

@testing::above[atomic]
+!assert_greater_than(Number, Bound)
   <- !testing::judge(assert_greater_than(Number, Bound), .number(Number) & .number(Bound) & Number > Bound,
                      ["expected more than ", Bound, ", but got ", Number]).

@testing::at_least[atomic]
+!assert_greater_than_equals(Number, Bound)
   <- !testing::judge(assert_greater_than_equals(Number, Bound), .number(Number) & .number(Bound) & Number >= Bound,
                      ["expected at least ", Bound, ", but got ", Number]).

@testing::between[atomic]
+!assert_between(Number, Low, High)
   <- !testing::judge(assert_between(Number, Low, High),
                      .number(Number) & .number(Low) & .number(High) & Low <= Number & Number <= High,
                      ["expected from ", Low, " to ", High, ", but got ", Number]).

@testing::pass[atomic]
+!force_pass <- !testing::judge(force_pass, true, []).

@testing::fail[atomic]
+!force_failure(Why) <- !testing::judge(force_failure, false, [Why]).

@testing::fail_plainly[atomic]
+!force_failure <- !testing::judge(force_failure, false, ["this was not to be reached"]).

// As in Jason, lists are the same if they have the same members, in any order.
testing::same(One, Other) :- One == Other.
testing::same(One, Other) :- .list(One) & .list(Other) & testing::within(One, Other) & testing::within(Other, One).

testing::within(Items, Others) :- not (.member(Space::Item, Items) & not .member(Space::Item, Others)).

testing::collection(Items) :- .list(Items) | .type(Items, set).

// The step that made the assertion, two frames under the one that judges it.
testing::site(Step, File, Line) :-
    .intention(_, _, [_, im(_, _, Body, _) | _], current) & Body = { Step; _ } &
    .get_src_info(Body, _::_[code_src(File), code_line(Line)]).

@testing::judge
+!testing::judge(Assertion, Space::Condition, Complaint) : testing::site(Step, File, Line) | true
   <- if (not Space::Condition) {
          !testing::complain(File, Line, Complaint);
          +test(Step, failed, File, Line)[Assertion]
      } else {
          +test(Step, passed, File, Line)[Assertion]
      }.

@testing::complain
+!testing::complain(File, Line, Pieces)
   <- .replace(File, "^file:", "", Path);
      Log =.. [".log", [severe, Path, ":", Line, ": " | Pieces], []];
      Log.
