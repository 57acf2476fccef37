!main.
+!main <- for (.range(_, 1, 20)) { lift }.
