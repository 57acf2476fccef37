!main.
+!main <- for (.range(_, 1, 40)) { hop; ?crowd(N); ?truth(N) }.
