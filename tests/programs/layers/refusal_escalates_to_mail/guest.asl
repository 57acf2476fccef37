mind layers([own, social])[vertical].
behaviour enter[layer(own)].
behaviour ask[layer(social)] : .escalated(own, enter) <- .send(porter, achieve, let_in); .wait(open).
