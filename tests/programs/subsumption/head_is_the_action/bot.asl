stride(2). stride(5).
behaviour go(X + N) : at(X) & X < 4 & stride(N).
