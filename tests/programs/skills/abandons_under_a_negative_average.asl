// The average is -10: a skill is nominated above a value of -100, and kept down to -180.
worth(-90).
concept aching[reward(-10)] : true.
skill soothe[start(ready), objective(well), value(Worth)] : worth(Worth) <- rub.
+!rub : worth(Worth) <- .print(Worth); -+worth(Worth - 40).
!wake.
+!wake <- .wait(10000); +ready.
//> -90
//> -130
//> -170
