// Runs each `@[test]` plan of the agent that includes this, in order, and reports to `test_manager` if there is one.

{ include("$jasonJar/test/jason/inc/test_assert.asl") }
{ include("$jasonJar/test/jason/inc/test_performance.asl") }

!execute_test_plans.

@testing::run_all
+!execute_test_plans : .my_name(Me)
   <- .findall(Space::Goal, .plan_label({ @_ +!Space::Goal : _ <- _ }, _::_[test]), Goals);
      !testing::tell(tell, launching_test_set(Me));
      for (.member(Space::Goal, Goals)) { !testing::tell(achieve, count_plans(launched, Space::Goal, Me)) };
      for (.member(Space::Goal, Goals)) {
          -+testing::asserted(false);
          !testing::run(Space::Goal);
          !testing::tell(achieve, count_plans(achieved, Space::Goal, Me))
      };
      !testing::tell(tell, launched_test_set(Me)).

// A test with no assertion passes by getting to its end.
@testing::run
+!testing::run(Space::Goal)
   <- !Space::Goal;
      if (testing::asserted(false)) { !testing::count(passed) }.

@testing::crashed
-!testing::run(Space::Goal)[error(Error), error_msg(Why), code(_::Step), code_src(File), code_line(Line)]
   <- !testing::complain(File, Line, [Space::Goal, " failed at ", Step, " with ", Error, " ", Why]);
      !testing::count(failed).

@testing::abandoned
-!testing::run(Space::Goal)
   <- .log(severe, Space::Goal, " failed");
      !testing::count(failed).

// The belief goes again, so that an assertion counts each time that it is made.
@testing::record[atomic]
+test(_, Result, _, _)
   <- .abolish(test(_, Result, _, _));
      -+testing::asserted(true);
      !testing::count(Result).

testing::counted(0).

@testing::count[atomic]
+!testing::count(Result) : .my_name(Me) & testing::counted(Before)
   <- -+testing::counted(Before + 1);
      !testing::tell(achieve, count_tests(Result, Before, Me)).

@testing::tell
+!testing::tell(Performative, Content)
   <- .all_names(Names);
      if (.member(test_manager, Names)) { .send(test_manager, Performative, Content) }.

@testing::mock
+!create_mock_agent(Name) : .my_name(Me)
   <- .create_agent(Name, "mock_agent.asl");
      .send(Name, tell, mock_owner(Me)).

// The mock may not have woken yet for the mail just sent.
@testing::wait_idle
+!wait_idle(Mock)
   <- .wait(not sleeping(Mock), 300, _);
      .wait(sleeping(Mock)).
