// An agent with no plans of its own, for a test to teach and ask. Its owner believes `sleeping(Name)` while it is idle.

+jag_sleeping : mock_owner(Owner) & .my_name(Name) <- .send(Owner, tell, sleeping(Name)).
+jag_awaking : mock_owner(Owner) & .my_name(Name) <- .send(Owner, untell, sleeping(Name)).
