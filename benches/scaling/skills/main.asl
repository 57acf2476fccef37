param size(200).
skill serve(Guest)[start(next(Guest)), objective(served(Guest)), value(10)] <- lay(Guest); pour(Guest).
skill lay(Guest)[objective(laid(Guest))] <- put_cup(Guest).
skill pour(Guest)[objective(served(Guest))] : laid(Guest) <- tip_pot(Guest).
next(1).

+!put_cup(Guest) <- +laid(Guest).
+!tip_pot(Guest) : size(Guest) <- .print(done); .stopMAS.
+!tip_pot(Guest) <- +served(Guest); -+next(Guest + 1).
