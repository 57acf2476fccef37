!main.
+!main <- for (.member(Top, [2, 0, 99])) { fill(Top); ?level(L); .print(L) }.
