mind temporal[accepts([news, secret])].
temporal one : news[source(Who)] <- heard(news, Who).
temporal two : gossip <- heard(gossip, _).
temporal three : secret <- heard(secret, _).
+heard(What, Who) <- .now(T); .print(T, " ", What, " from ", Who).
