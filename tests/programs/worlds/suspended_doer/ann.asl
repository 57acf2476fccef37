!job. !boss.
+!job <- work; .print(after).
+!boss <- .wait(10); .suspend(job); .wait(300); .print(resuming); .resume(job).
