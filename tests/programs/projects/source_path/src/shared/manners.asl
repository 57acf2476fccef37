+!greet <- .print(hello).
