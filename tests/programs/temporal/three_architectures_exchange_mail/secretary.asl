+chime <- .now(T); .print(T, " chime"); .send(clerk, request, do(3, wind)).
