name(N) :- .my_name(N).
