!manage.
+!manage <- .send(clerk, request, do(5, file)); .wait(200);
            .send(clerk, askOne, committed(boss, _), committed(_, Action)); .print(Action).
