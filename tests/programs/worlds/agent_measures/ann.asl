coins(1).
measure wealth(C) : coins(C).
