mind foresight(one).
!call.
+!call <- knock; knock; knock; knock; knock; for (.member(_, [a, a, a, a, a, a])) { knock }; .print(knocked).
