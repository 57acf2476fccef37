mind foresight(solve_f).
{ include("roads.asl") }
