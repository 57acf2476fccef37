!main.
+!main <- for (.member(A, [find, swap, spoil, find, clear, find])) { !try(A) }.
+!try(A) <- A.
-!try(A) <- .print(no, A).
