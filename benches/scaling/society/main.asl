param size(600).
!start.

+!start : size(N) <- !churn(N); !directory(N); !mail(N); .print(done).

+!churn(N) <- for (.range(_, 1, N)) { .create_agent(Temp, "member.asl"); +member(Temp) }; !dismiss.
+!directory(N)
   <- !recruit(N); .broadcast(achieve, enrol); .wait(1000); .df_search(work, All); .length(All, N);
      for (member(M)) { .df_search(M, [_]) };
      !dismiss.
+!mail(N)
   <- !recruit(N); .broadcast(tell, news(1)); .all_names(Names); .delete(main, Names, Others);
      .send(Others, askOne, news(_), Answers); .length(Answers, N);
      for (member(M)) { .send(M, askAll, news(_), [_]) };
      !dismiss.

+!recruit(N) <- for (.range(I, 1, N)) { .concat(member, I, Name); .create_agent(Name, "member.asl"); +member(Name) }.
+!dismiss <- while (member(M)) { .kill_agent(M); -member(M) }.
