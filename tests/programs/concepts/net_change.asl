// A step that replaces a belief raises events only for the instances that differ after it.
heat(30).
concept hot : heat(T) & T > 25.
!main.
+!main <- .wait(1); -+heat(35); .wait(1); .print(same); -+heat(10).
+hot <- .print(hot).
-hot <- .print(cool).
//> hot
//> same
//> cool
