// deduction, subsumption, or plans.
param style(deduction).
+style(Style) : not .member(Style, [deduction, subsumption, plans]) <- .print("there is no style ", Style); .stopMAS(0, 2).

{ include("compass.asl") }
{ include("deduction.asl") }
{ include("subsumption.asl") }
{ include("plans.asl") }

// The cell on one side of the robot, if it can go there.
beside(Way, X + DX, Y + DY) :- at(X, Y) & open(Way) & step(Way, DX, DY).
