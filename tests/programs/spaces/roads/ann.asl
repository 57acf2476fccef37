!main.
+!main <- !show; flood; !show.
+!show : way(Places, Length) <- .findall(B, back(B), Back); .print(Places, Length, Back).
