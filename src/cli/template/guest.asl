// Asks the host for a cup.

!visit.

+!visit <- .send(host, achieve, pour).

+served(Drink)[source(Host)] <- .print("thank you for the ", Drink, ", ", Host).
