mind foresight(solve_p).
{ include("roads.asl") }
