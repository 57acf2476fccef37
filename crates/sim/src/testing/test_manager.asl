// Collects the testers' results, and ends the run once they are done, or after `shutdown_delay(Seconds)`.

!conclude.

patience(Seconds * 1000) :- shutdown_delay(Seconds).
patience(24 * 3600000).

all_done :- not (launching_test_set(Tester) & not launched_test_set(Tester)).

// The waits let testers start, and let the intentions that their tests began come to an end.
+!conclude : patience(Milliseconds)
   <- .wait(1000);
      .wait(all_done, Milliseconds, _);
      .wait(2000);
      .count(test_statistics(passed, _, _), Passed);
      .count(test_statistics(failed, _, _) | plan_statistics(launched, P, A) & not plan_statistics(achieved, P, A), Failed);
      +concluded;
      .log(info, Passed, " passed, ", Failed, " failed");
      .stopMAS(0, math.min(Failed, 1)).

+!count_tests(Result, Test, Tester) <- +test_statistics(Result, Test, Tester).
+!count_plans(Status, _::Plan, Tester) <- +plan_statistics(Status, Plan, Tester).

+fatal_error[source(Tester)] <- +test_statistics(failed, fatal_error, Tester).

// Starts an agent for each file below `Folder` whose name matches, except in the subfolder `Skipped`.
+!create_tester_agents(Folder, Pattern) <- !create_tester_agents(Folder, Pattern, "").

+!create_tester_agents(Folder, Pattern, Skipped)
   <- .list_files(Folder, Pattern, Files);
      .concat(Folder, Skipped, "/", Unwanted);
      for (.member(File, Files) & (Skipped == "" | not .substring(Unwanted, File, 0))) {
          .replace(File, "^.*/|[.]asl$", "", Name);
          !start(Name, File)
      }.

+!start(Name, File) <- .create_agent(Name, File).
-!start(Name, _)[error_msg(Why)] <- .log(severe, Why); +test_statistics(failed, start, Name).
