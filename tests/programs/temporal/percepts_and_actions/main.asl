mind temporal[does([pour])].
temporal fill : start <- until(pour, full).
temporal report : full & not last(full) <- done.
+done <- .print(done).
