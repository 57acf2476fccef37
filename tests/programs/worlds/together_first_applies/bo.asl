!main.
+!main <- for (.range(_, 1, 20)) { !try }.
+!try <- lift.
-!try.
