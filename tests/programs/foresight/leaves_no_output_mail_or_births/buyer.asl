mind foresight(solve_m).
!shop.
+!shop <- .print(haggles); .send(seller, achieve, sell(cake)); .create_agent(spy, "seller.asl"); pay; .kill_agent(seller); .fail.
+!shop <- .print(buys); .send(seller, achieve, sell(tea)); .wait(100); .all_names(Names); .sort(Names, Sorted); .print(Sorted).
