// Each link of the chain takes a tick to choose. It then unwinds with no tick lost.
tick(Tick) :- .nano_time(Now) & Tick = Now div 100000000.
mind skills[nominate([enter])].
skill enter[objective(inside)] : open <- do(inside).
skill unlock[objective(open)] : key <- do(open).
skill find_key[objective(key)] <- do(key).
+!do(What) <- ?tick(Tick); .print(Tick, " ", What); +What.
//> 2 key
//> 3 open
//> 4 inside
