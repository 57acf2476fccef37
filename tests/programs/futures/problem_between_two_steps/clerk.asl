mind foresight(solve_m).
problem overdrawn : balance(Balance) & Balance < 0.
balance(0).
!settle.
+!settle <- -+balance(-5); -+balance(5); .print("paid out first").
+!settle <- -+balance(10); -+balance(5); .print("paid in first").
