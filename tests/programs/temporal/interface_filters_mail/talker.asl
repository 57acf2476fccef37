mind temporal[sends([news, gossip])].
temporal talk : start <- news & gossip & secret.
