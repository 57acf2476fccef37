// Both decompositions start at 0, and the first would win every tie. After learning, the second is chosen.
mind skills[learn(0.1), explore(0.2), discount(0.5)] : not tested.
mind skills[discount(0.5)].
concept good[reward(4)] : last(a).
concept poor[reward(1)] : last(b).
skill play[objective(done)] <- arm.
skill arm[objective(done), value([1])] <- pull(b).
skill arm[objective(done), value([1])] <- pull(a).
+!pull(Arm) : tested <- .print(Arm); +done.
+!pull(Arm) <- -+last(Arm).
!main.
+!main <- .wait(30050); +tested.
//> a
