// The Motivated Explorer.
{ include("common.asl") }
{ include("modes.asl") }

// What it knows at the start, beside the roads.
at(pasta_ingredients, plaza). price(pasta_ingredients, 2). at(self_note, company). readable(self_note). edible(pasta).

// What it can be sure of when it believes neither a fact nor its opposite.
closed road(_, _, _, _).
closed navigable(_).
familiar Thing : at(Thing, Place) & visited(Place).

// What it has read or been told is so.
concept knows(me, that(Fact)) : heard(Fact).

// How good a state is. The first state comes to 0.
concept hungry[reward(4 - H)] : hunger(me, H).
concept thirsty[reward(2 - T)] : thirst(me, T).
concept tired[reward(-F)] : fatigue(me, F).
concept restless[reward(-1)] : bored(me).
concept informed(Fact)[reward(1)] : heard(Fact).
concept well_off[reward(Money + 2 * Things)] : money(me, Money) & bought(me, Things).
concept skilled[reward(Skill)] : cooking(me, Skill).
concept asked(Question)[reward(-20)] : wants(user, answer(Question)).
concept helpful(Question)[reward(30)] : answered(Question).

// Its model of each action, as one step.
operator walk(To, Road)[value(5 - F)] : at(me, From) & road(Road, From, To, Length) & navigable(Road) & fatigue(me, F)
    <- -at(me, From); +at(me, To); -+fatigue(me, F + Length / 2).
operator work[value(10)] : at(me, company) & money(me, Money) & Money < 10 & hunger(me, H) & fatigue(me, F)
    <- -+money(me, Money + 15); -+hunger(me, H + 2.5); -+fatigue(me, F + 5).
operator take_cooking_lesson[value(10 - F)] : at(me, school) & cooking(me, Skill) & Skill < 20 & fatigue(me, F)
    <- -+cooking(me, Skill + 4); -+fatigue(me, F + 2).
operator take_swimming_lesson[value(10 - F)] : at(me, gym) & swimming(me, Skill) & Skill < 20 & body(H, T, F)
    <- -+swimming(me, Skill + 6); -+hunger(me, H + 1.5); -+thirst(me, T + 1.5); -+fatigue(me, F + 3).
operator swim[value(12)] : at(me, gym) & swimming(me, Skill) & Skill >= 20 & body(H, T, F)
    <- -+hunger(me, H + 1.5); -+thirst(me, T + 1.5); -+fatigue(me, F + 3).
operator sleep[value(4 * F)] : at(me, home) & body(H, _, F) & F >= 2.5 & F > H & not burning
    <- -+fatigue(me, 0); -+hunger(me, H + F / 2).
operator read(Note)[value(7 * Count)] : is_here(Note) & unread(Note, Count) & hunger(me, H)
    <- -unread(Note, Count); for (.range(Line, 1, Count)) { +heard(line(Note, Line)) }; +bored(me); -+hunger(me, H + 0.5).
operator ask_whether(Who, Fact)[value(5)]
    : is_here(Who) & Who \== me & can_talk(Who) & .knows(Who, whether(Fact)) & not .knows(me, whether(Fact))
    <- +heard(Fact).
operator buy(Thing)[value(7 - Price)]
    : is_here(Thing) & price(Thing, Price) & money(me, Money) & Money >= Price & not has(me, Thing) & is_useful(Thing) & bought(me, N)
    <- +has(me, Thing); -+money(me, Money - Price); -+bought(me, N + 1); if (Thing \== pasta_ingredients) { -at(Thing, plaza) }.
operator cook[value(7 * H)] : at(me, home) & has(me, pasta_ingredients) & cooking(me, Skill) & Skill >= 20 & body(H, _, F)
    <- -has(me, pasta_ingredients); +has(me, pasta); -+fatigue(me, F + 1).
operator eat(Food)[value(4 * H)] : has(me, Food) & .truth(edible(Food), true) & hunger(me, H) & H >= 2 & not burning
    <- -has(me, Food); +eaten(Food); -+hunger(me, 0).
operator drink(Drink)[value(4 * T)] : has(me, Drink) & .truth(potable(Drink), true) & thirst(me, T) & T > 0 & not burning
    <- -has(me, Drink); -+thirst(me, 0).
operator play(Thing)[value(3)] : bored(me) & is_here(Thing) & playable(Thing) & body(_, T, F)
    <- -bored(me); -+thirst(me, T + 0.5); -+fatigue(me, F + 0.5).
operator answer_yes_no(Question)[value(10)] : asked(Question) & not is_open(Question)
    <- -wants(user, answer(Question)); +answered(Question).
operator answer_which(Question)[value(10)] : asked(Question) & is_open(Question)
    <- -wants(user, answer(Question)); +answered(Question).

body(H, T, F) :- hunger(me, H) & thirst(me, T) & fatigue(me, F).
is_here(Thing) :- at(me, Place) & at(Thing, Place).
is_useful(Thing) :- Thing == pasta_ingredients | .truth(edible(Thing), true) | .truth(potable(Thing), true).
is_open(Question) :- Question =.. [_, Arguments, _] & .member(what(_), Arguments).

// An operator with a plan of its name is carried out by that.
+!answer_yes_no(Question) <- !answer(Question).
+!answer_which(Question) <- !answer(Question).
+!answer(Question)
    <- for (.answer(Question, Sentence)) { .print(Sentence) };
       -wants(user, answer(Question))[source(user)]; +answered(Question);
       speak.

wording hunger(Who, Degree)[as([Who, "is hungry to degree", Degree])].
wording thirst(Who, Degree)[as([Who, "is thirsty to degree", Degree])].
wording fatigue(Who, Degree)[as([Who, "is tired to degree", Degree])].
