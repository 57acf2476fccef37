!order.
+!order <- .send(cook, achieve, dine).
