+!let_in[source(Who)] <- .print(Who, " asks"); unlock.
