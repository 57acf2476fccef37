!main.
+!main <- !show; go(yard); !show; go(hall); !show.
+!show <- .findall(Room, gold(Room), Rooms); .print(Rooms).
