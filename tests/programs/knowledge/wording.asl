// The first wording whose condition holds is used, also inside an attitude.
wording age(Who, 1)[as([Who, "is a year old"])].
wording age(Who, N)[as([Who, "is", N, "years old"])] : N > 1.
age(bo, 1). age(self, 7).
!main.
+!main <- for (.member(Q, [age(bo, _), age(self, _), knows(bo, that(age(bo, 1)))]) & .answer(Q, S)) { .print(S) }.
//> Bo is a year old.
//> I am 7 years old.
//> Bo knows that bo is a year old.
