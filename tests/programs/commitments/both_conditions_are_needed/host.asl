friend(guest2). friend(absent).
capability pour(_).
commit pour(Who)[on(request(Who, tea)), to(Who)] : friend(Who).
+!pour(Who) <- .print("tea for ", Who).
