// Belief rules are applied in full before intentions are revised.
concept danger : near(Beast) & fierce(Beast).
concept fierce(Beast) : fangs(Beast).
near(wolf).
intention safe[motive(danger)] : danger.
+!safe <- .print(run); -near(wolf); .print(wrong).
!look.
+!look <- .wait(100); +fangs(wolf).
//> run
