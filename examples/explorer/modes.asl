// Each mode chooses differently. All are scored alike, by the operators' values and the concepts' rewards.

mind lookahead([5, 4, 3]) : mode(opportunistic) | mode(goal).

// With no levels, all actions tie.
mind lookahead([]) : mode(random).

// Deluded: only what leads to a meal of pasta seems worth anything.
heuristic Action[value(Lure + Money + Skill + 5 * Things - H)]
    : mode(goal) & lure(Action, Lure) & money(me, Money) & cooking(me, Skill) & bought(me, Things) & hunger(me, H).
lure(Action, 50) :- .member(Action, [work, take_cooking_lesson, buy(pasta_ingredients), cook, eat(pasta)]).
lure(_, 0).

// A replay prefers the next action of its list to all else, but for answering.
mind lookahead([1]) : mode(Figure) & run(Figure, _).
heuristic Action[value(Score)] : mode(Figure) & run(Figure, Actions) & follows(Action, Actions, Score).
follows(Action, _, 2) :- Action = answer_yes_no(_) | Action = answer_which(_).
follows(Action, Actions, 1) :- steps(me, Steps) & .count(answered(_), Answers) & .nth(Steps - Answers, Actions, Action).
follows(_, _, 0).

run(figure10, [
    walk(company, path3), work, read(self_note), walk(school, path3), ask_whether(guru, potable(apple_juice)),
    take_cooking_lesson, take_cooking_lesson, take_cooking_lesson, take_cooking_lesson, take_cooking_lesson,
    ask_whether(guru, edible(pepperoni_pizza)), walk(home, path1), play(piano), sleep, walk(school, path1),
    walk(gym, path1), take_swimming_lesson, take_swimming_lesson, take_swimming_lesson, walk(school, path1),
    walk(gym, path1), walk(school, path1), walk(home, path1), walk(plaza, path2), buy(pasta_ingredients),
    walk(home, path2), cook, eat(pasta), sleep, walk(plaza, path2),
    buy(pasta_ingredients), walk(home, path2), cook, eat(pasta), walk(plaza, path2),
    buy(apple_juice), drink(apple_juice), walk(home, path2), walk(company, path3), work]).
run(figure11, [
    walk(school, path1), take_cooking_lesson, take_cooking_lesson, take_cooking_lesson, take_cooking_lesson,
    take_cooking_lesson, walk(company, path3), work, walk(school, path3), walk(plaza, path2),
    buy(pasta_ingredients), walk(home, path2), cook, eat(pasta)]).
