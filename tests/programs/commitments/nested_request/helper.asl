commit Action[on(request(From, Action)), to(From)].
