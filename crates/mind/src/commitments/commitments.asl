// AGENT0's loop. In each tick the agent reads the mail of the tick before, which updates its beliefs and its
// commitments, and then carries out those that are due. `commit` declarations are the rules for `prompted` and `moved`.

// Mail

@mopsus::receive[atomic]
+!kqml_received(From, Kind, Content, _) : .member(Kind, [request, unrequest, inform]) & .literal(Content)
   <- .now(Now);
      if (Kind == unrequest) { .abolish(mopsus::letter(Now + 1, request, From, Content)) };
      +>mopsus::letter(Now + 1, Kind, From, Content).

mopsus::received(Kind, From, Content) :- mopsus::reading(Tick) & mopsus::letter(Tick, Kind, From, Content).

behaviour mopsus::read[eager, layer(commitments)] : mopsus::letter(Tick, _, _, _) & .due(Tick)
   <- +mopsus::reading(Tick);
      for (mopsus::received(inform, From, Fact) & .literal(Fact) & .ground(Fact)) { !mopsus::learn(Fact, From) };
      for (mopsus::received(unrequest, From, Action)) { .abolish(committed(From, Action)) };
      // One at a time, since a mental condition may ask what the agent is committed to by now.
      while (mopsus::prompted(To, Action) & not mopsus::weighed(To, Action)) {
         +mopsus::weighed(To, Action); !mopsus::weigh(To, Action)
      };
      .abolish(mopsus::weighed(_, _)); .abolish(mopsus::letter(Tick, _, _, _)); -mopsus::reading(Tick).

// Timed beliefs

mopsus::contrary(~Fact, Fact).
mopsus::contrary(Fact, ~Fact) :- not Fact = ~_.

mopsus::by(Time, now) :- Time == now | .number(Time) & .due(Time).
mopsus::by(Time, Tick) :- .number(Tick) & Time <= Tick.

mopsus::overturned(Fact, Start, Time)
   :- mopsus::contrary(Fact, Contrary) & since(Later, Contrary) & Later > Start & mopsus::by(Later, Time).

believes(Time, Fact) :- since(Start, Fact) & mopsus::by(Start, Time) & not mopsus::overturned(Fact, Start, Time).
believes(Time, Fact) :- .literal(Fact) & Fact & not since(_, Fact) & not mopsus::overturned(Fact, -1, Time).

@mopsus::learn
+!mopsus::learn(Told, From)
   <- if (Told = since(Time, Fact) & .number(Time) & mopsus::contrary(Fact, Contrary)) {
         .abolish(since(Time, Contrary)); +since(Time, Fact)[source(From)]; +mopsus::news(Time, Fact, From)
      } elif (mopsus::contrary(Told, Contrary)) {
         .now(Now);
         if (not (Told & since(_, Told))) { .abolish(since(Now, Contrary)); +since(Now, Told)[source(From)] };
         .abolish(Contrary); +Told[source(From)]
      }.

// What was told of another time becomes a plain belief once it is of the present.
behaviour mopsus::ripen[eager, layer(commitments)] : mopsus::news(Time, Fact, From) & .due(Time)
   <- -mopsus::news(Time, Fact, From);
      if (not mopsus::overturned(Fact, Time, now) & mopsus::contrary(Fact, Contrary)) {
         .abolish(Contrary); +Fact[source(From)]
      }.

// Commitments

// A rule with no message condition fires when its mental condition comes to hold.
behaviour mopsus::relent[eager, layer(commitments)] : mopsus::fired(To, Action) & not mopsus::moved(To, Action)
   <- -mopsus::fired(To, Action).

behaviour mopsus::resolve[eager, layer(commitments)] : mopsus::moved(To, Action) & not mopsus::fired(To, Action)
   <- +mopsus::fired(To, Action); !mopsus::weigh(To, Action).

mopsus::conflicts(Action) :- committed(_, refrain(Action)).
mopsus::conflicts(refrain(Action)) :- committed(_, Action).

mopsus::is_malformed(Action) :- not .literal(Action).
mopsus::is_malformed(Action) :- .literal(Action) & Action = when(_, Inner) & mopsus::is_malformed(Inner).
mopsus::is_malformed(Action) :- mopsus::timed(Action, Time) & Time \== now & not .number(Time).

@mopsus::refuse
+!mopsus::weigh(To, Action) : mopsus::is_malformed(Action)
   <- .log(warning, "`", Action, "` is declined: it must be an action, and its time a tick or `now`");
      .signal({ +declined(To, Action) }).

@mopsus::accept
+!mopsus::weigh(To, Action) : not mopsus::is_malformed(Action) & not mopsus::conflicts(Action) <- +>committed(To, Action).

// Foresight may choose this too.
@mopsus::decline[preference(1)]
+!mopsus::weigh(To, Action) <- .signal({ +declined(To, Action) }).

// Actions

mopsus::timed(do(Time, _), Time).
mopsus::timed(inform(Time, _, _), Time).
mopsus::timed(request(Time, _, _), Time).
mopsus::timed(unrequest(Time, _, _), Time).
mopsus::timed(when(_, Action), Time) :- .literal(Action) & mopsus::time_of(Action, Time).

mopsus::time_of(Action, Time) :- mopsus::timed(Action, Time).
mopsus::time_of(Action, now) :- not mopsus::timed(Action, _) & not Action = refrain(_).

behaviour mopsus::keep(Action)[eager, layer(commitments)]
   : committed(To, Action) & mopsus::time_of(Action, Time) & mopsus::by(Time, now)
   <- -committed(To, Action); !mopsus::carry_out(To, Action).

@mopsus::carry_out
+!mopsus::carry_out(To, Action)
   <- if (Action = when(Condition, Inner)) {
         if (Condition & not mopsus::conflicts(Inner)) { !mopsus::carry_out(To, Inner) }
      } elif (Action = inform(_, Other, Fact)) { .send(Other, inform, Fact) }
      elif (Action = request(_, Other, Asked)) { .send(Other, request, Asked) }
      elif (Action = unrequest(_, Other, Asked)) { .send(Other, unrequest, Asked) }
      elif ((Action = do(_, Private) | Private = Action) & can(Private)) { .steps_for(Private, Steps); Steps }
      elif (.relevant_plans({ +lapsed(To, Action) }, [_ | _])) { .signal({ +lapsed(To, Action) }) }
      else { .log(warning, "the commitment to `", Action, "` has lapsed, as no `capability` holds for it") }.
