// The average is 5, so the pass is kept down to a value of 10: through the first spurt, and not the second.
speed(me, 70). speed(car7, 60). steps(0).
concept moving[reward(5)] : speed(me, _).
skill pass(Car)[start(behind(Car)), objective(ahead_of(me, Car)), value([Own - Speed]), weights([6])]
    : speed(me, Own) & speed(Car, Speed) <- press_on.
+!press_on : steps(Steps) & speed(car7, Speed) <- .print("passing at ", Speed); -+steps(Steps + 1).
+steps(1) <- -speed(car7, _); +speed(car7, 68).
+steps(3) <- -speed(car7, _); +speed(car7, 69); !!report.
+!report <- .wait(200); .findall(Skill, .nominated(Skill), Skills); .print(Skills).
!meet.
+!meet <- .wait(10000); +behind(car7).
//> passing at 60
//> passing at 68
//> passing at 68
//> []
