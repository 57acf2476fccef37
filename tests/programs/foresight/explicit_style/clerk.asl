!file.
@[cost(0)] +!file : at(archive).
@[preference(Rank)] +!file : at(Desk) & route(Desk, To, Rank) <- hand(To); !file.
-!file[error(future_issue(_))] : at(Desk)
   <- .print(foreseen);
      jason.future.plan_for(file, { @[cost(0), preference(0)] +!file : at(Desk) }, Plan, "SOLVE_P", stop_cond(full));
      .add_plan(Plan, chunking, begin);
      !file.
route(reception, billing, 1). route(billing, reception, 1). route(reception, manager, 2). route(manager, archive, 1).
