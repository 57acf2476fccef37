// A reward is an annotation. A new amount raises no event, and of rival amounts the greatest counts.
coins(2).
concept rich[reward(10 * N)] : coins(N).
!main.
+!main <- .wait(1); -+coins(3); !show; +coins(7); !show; -coins(7); !show.
+!show : rich[reward(R)] <- .print(R).
+rich <- .print(rich).
-rich <- .print(poor).
//> rich
//> 30
//> 70
//> 30
