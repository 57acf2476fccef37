// All three could start at once, but each tick adds only the best of those left.
job(low, 10). job(high, 30). job(middle, 20).
skill do(Job)[start(job(Job, _)), objective(done), value(Value)] : job(Job, Value) <- work.
+!work <- .findall(Job, .nominated(do(Job)), Jobs); .print(Jobs); if (.length(Jobs, 3)) { +done }.
//> [high]
//> [high,middle]
//> [high,middle,low]
