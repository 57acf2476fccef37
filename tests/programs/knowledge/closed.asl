// A predicate can be closed for some arguments only.
closed train(From, _) : timetable(From).
timetable(york). train(york, hull).
!main.
+!main <- for (.member(T, [train(york, hull), train(york, bath), train(bath, york)]) & .truth(T, V)) { .print(V) }.
//> true
//> false
//> unknown
