!work.
+!work <- if (.will(busy)) { .print("will be busy") }; .wait(200); +busy; -busy.
