{ include("manners.asl") }
!go.
+!go <- !greet; .create_agent(guest, "guest.asl").
