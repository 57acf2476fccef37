//! The steps of plans.

use super::{Feature, Generator, Place, Sort, Symbol};
use crate::program::Part;

/// Results that need not be finite, and so are only printed.
const SUMS: &[&str] = &[
    ".print($#, $n + $n * $n - $n)",
    ".print($#, ($n) / (math.abs($n)), \" \", ($n) mod ($n))",
    ".print($#, math.sqrt($n), \" \", math.floor(math.log($n) * 1000))",
    ".print($#, ($n) * 1e7, \" \", ($n) / 1e4, \" \", ($n) * 1e21, \" \", 2 ** $i ** 2)",
    ".print($#, math.average($m), \" \", math.min([$n, $n]), \" \", math.max([1, $n]))",
    ".print($#, math.mean([$n, $n]), \" \", math.median([$n, $n, $n]), \" \", math.std_dev([$n, $n]))",
    // Listed: the parts of arithmetic that has an unbound operand.
    "$0 = $1 * 2 + $i; .print($#, $0); $1 = $n; .print($#, $0)",
    "$0 = $1; $2 = f($0, [$g | $3]); $1 = $g; .print($#, $2); $3 = $l; .print($#, $2)",
    "$0 = $1; $1 = $2; $2 = $g; .print($#, [$0, $1])",
    ".copy_term(f($0, $0, $1), f($g, $2, $3)); .print($#, [$0, $2, $3])",
    "%o = f(%o, $g)",
    "%o = %o",
    "$0 = $g; $1 = $n; .puts(\"#{$0} and #{$1}\", %t)",
    "$0[$1 | $2] = f($g)[k, w($n), $a]; .print($#, $0, $1, $2)",
    "$0[w($1)] = $a[w($n), w($n)]; .print($#, $0, $1)",
    "$0 = $s; $1 = $0[k, w($n)]; .print($#, $1)",
    "$0::$1 = box::f($g); .print($#, $0, \" \", $1)",
    "$0 = box; $1 = $0::f($g); $1 =.. $2; .print($#, $1, $2)",
];

const COLLECTIONS: &[&str] = &[
    ".set.create($0); .set.add_all($0, $l); .set.add($0, $g); .set.remove($0, $g); .print($#, $0)",
    ".set.create($0); .set.add_all($0, $m); .set.intersection($0, $m); .set.to_list($0, %m)",
    ".set.create($0); .set.union($0, $l); .set.copy($0, $1); .set.difference($1, $l); .print($#, $0, $1)",
    ".set.create($0); .set.add_all($0, $l); .length($0, %n); .findall($1, .member($1, $0), %l)",
    ".map.create($0); .map.put($0, $a, $g); .map.put($0, $a, $g); .map.get($0, $a, %g, none)",
    ".map.create($0); .map.put($0, $a, $n); .map.put($0, $a, $n); .map.remove($0, $a, %n); .print($#, $0)",
    ".map.create($0); .map.put($0, $g, $n); .map.put($0, $g, $n); .findall($1, .map.key($0, $1), %l)",
    ".queue.create($0); .queue.add_all($0, $l); .queue.add($0, $g); .queue.remove($0, %g); .print($#, $0)",
    ".queue.create($0, priority); .queue.add_all($0, $l); .queue.add($0, $g); .queue.head($0, %g)",
];

const CODE: &[&str] = &[
    "$0 = { .print($#, $a); .print($#, $t) }; $0",
    "{ $0; $1 } = { .print($#, $a); .print($#); .print($#) }; $1; $0",
    "$0 = .print($#, $a); $0",
    "$0 = { !note($a) }; .print($#, $0); $0",
    "$0 = note($g); !$0",
    "{ +!$0 } = { +!note($a) }; !$0",
    "$0 = (.member($1, $m) & $1 > 1); for ($0) { .print($#, $1) }",
    "$0 = { @lb[k] +!$a : f($1) & not $1 > 2 <- !note($1); -+f($a); ?f(_) }; .print($#, $0)",
    "{ @lb +!f($a) : h($t) <- !note($a); +f(1) } =.. [$0, $1, $2, $3]; .print($#, $1, $2, $3)",
    ".relevant_plans({ +!sum($m, _, _) }, $0); .length($0, %n)",
    ".relevant_rules(total($m, _), $0); .length($0, %n)",
    "$0 = { if (.member($a, [a, b])) { .print($#) } else { .print($#) }; .print($#) }; $0",
];

const FAILURES: &[&str] = &[".fail", ".fail(why($a))", "!missing($n)", "?missing", "99 < $n", "false"];

impl Generator<'_, '_> {
    pub(super) fn body(&mut self, depth: usize) -> Vec<Part> {
        let mut steps = vec![self.report(0)];
        for _ in 0..self.below(depth + 3) {
            let count = self.variables.len();
            steps.push(self.step(depth));
            if self.variables.len() > count || self.chance(50) {
                steps.push(self.report(count));
            }
        }
        steps
    }

    /// Prints the variables from this one on.
    pub(super) fn report(&mut self, first: usize) -> Part {
        let names = self.variables[first..].iter().map(|(name, _)| name.as_str());
        let values = names.collect::<Vec<_>>().join(", \" \", ");
        Part::Text(format!(".print({}{}{values})", self.tag(), if values.is_empty() { "" } else { ", " }))
    }

    fn step(&mut self, depth: usize) -> Part {
        if depth > 0 && self.chance(25) {
            return self.compound(depth - 1);
        }
        let step = match self.below(20) {
            0..=3 => None,
            4..=7 => self.subgoal(),
            8..=11 => self.belief_change(),
            12 => self.test_goal(),
            13 if self.chance(50) => Some(self.fill(FAILURES)),
            13 => Some(self.fill(SUMS)),
            14 if self.has(Feature::Intentions) => self.new_intention(),
            15 if self.has(Feature::Control) => Some(self.control()),
            16 if self.has(Feature::Code) => return self.code(),
            19 if self.has(Feature::GoalConditions) => Some(self.conditioned_goal()),
            17 if self.has(Feature::Collections) => Some(self.fill(COLLECTIONS)),
            18 if self.has(Feature::Waiting) => Some(self.waiting()),
            _ => Some(self.census()),
        };
        Part::Text(step.unwrap_or_else(|| self.computation()))
    }

    fn compound(&mut self, depth: usize) -> Part {
        let branch = |it: &mut Self, open: &str| (format!("{open} ({}) {{", it.condition(2)), it.body(depth));
        match self.below(6) {
            0 | 1 => {
                let mut branches = vec![self.doubtful(|it| branch(it, "if"))];
                branches.extend(self.several(0, 1, |it| it.scoped(|it| branch(it, " } elif"))));
                branches
                    .extend(self.several(0, 1, |it| (" } else {".into(), it.scoped(|it| it.body(depth)))));
                Part::Blocks(branches, " }")
            }
            2 => self.uncertain(|it| {
                let (counter, count) = (it.unique("pass"), it.fresh(Sort::Number));
                let also = if it.chance(30) { format!(" & {}", it.condition(0)) } else { String::new() };
                let test = format!("{counter}({count}) & {count} < {}{also}", it.below(4));
                let open = format!("-+{counter}(0); while ({test}) {{ -+{counter}({count} + 1);");
                Part::block(open, it.body(depth), " }")
            }),
            3 | 4 if self.place.may_fork && self.has(Feature::Forks) => self.fork(depth),
            _ => Part::Blocks(vec![self.uncertain(|it| branch(it, "for"))], " }"),
        }
    }

    /// Listed: a fork inside a branch. So only the plans that no branch can reach have forks.
    fn fork(&mut self, depth: usize) -> Part {
        let is_race = self.chance(50);
        let between = if is_race { ") ||| (" } else { ") |&| (" };
        let outside = if is_race { std::mem::take(&mut self.variables) } else { self.variables.clone() };
        self.place.may_fork = false;
        let mut branches = self.several(2, 3, |it| (between.to_owned(), it.scoped(|it| it.body(depth))));
        self.place.may_fork = true;
        branches[0].0 = "(".into();
        self.variables = outside;
        let fork = Part::Blocks(branches, ")");
        if !is_race {
            return fork;
        }
        // Listed: a failure after `|||`. So a race has an intention of its own, which ends soon after.
        let race = self.unique("race");
        let body = vec![fork, Part::Text(self.fill(&[".print($#)"]))];
        self.support.push(Part::block(format!("+!{race} <-"), body, "."));
        Part::Text(format!("!!{race}"))
    }

    fn later_goal(&mut self) -> Option<Symbol> {
        self.pick_any(self.goals.iter().filter(|goal| goal.rank > self.place.rank).cloned().collect())
    }

    fn changeable_belief(&mut self) -> Option<Symbol> {
        let Place { rank, is_failure_plan, .. } = self.place;
        let is_safe = |belief: &&Symbol| !belief.is_handled || (belief.rank > rank && !is_failure_plan);
        self.pick_any(self.beliefs.iter().filter(is_safe).cloned().collect())
    }

    fn subgoal(&mut self) -> Option<String> {
        if self.place.is_failure_plan || self.chance(15) {
            return Some(self.fill(&["!note($o)", "!sum($m, 0, %n)", "!double($l, %l)"]));
        }
        let goal = self.later_goal()?;
        Some(format!("!{}", self.instance(&goal)))
    }

    fn new_intention(&mut self) -> Option<String> {
        let goal = self.later_goal()?;
        if !goal.is_handled && !self.has(Feature::Control) {
            return Some(format!("!!{}", self.instance(&goal)));
        }
        // Listed: an outermost goal meets `.fail_goal`, or its failure plan fails. So such a goal has a caller.
        let (caller, outside) = (self.unique("start"), std::mem::take(&mut self.variables));
        let plan = format!("+!{caller} <- !{}; .print({}).", self.instance(&goal), self.tag());
        self.support.push(Part::Text(plan));
        self.variables = outside;
        Some(format!("!!{caller}"))
    }

    fn test_goal(&mut self) -> Option<String> {
        if self.chance(30) {
            return Some(format!("?({} & {})", self.condition(0), self.condition(1)));
        }
        let belief = self.changeable_belief()?;
        // A `+?` plan may leave them unbound.
        Some(format!("?{}", self.uncertain(|it| it.query(&belief))))
    }

    fn belief_change(&mut self) -> Option<String> {
        let belief = self.changeable_belief()?;
        Some(
            match self
                .pick(&["+", "+", "+", "-", "-", "-+", "-+", "++", "--", "+<", "+>", ".abolish", ".asserta"])
            {
                sign @ ("-" | "--") => format!("{sign}{}", self.uncertain(|it| it.query(&belief))),
                ".abolish" => format!(".abolish({})", self.scoped(|it| it.query(&belief))),
                // Listed: `.asserta` of a bare name.
                ".asserta" if belief.arguments.is_empty() => return None,
                ".asserta" => format!(".asserta({})", self.instance(&belief)),
                // A `for` visits what is appended, so each such step runs only once.
                "+>" => {
                    format!("if (not {0}) {{ +{0}; +>{1} }}", self.unique("once"), self.instance(&belief))
                }
                sign => format!("{sign}{}", self.instance(&belief)),
            },
        )
    }

    /// Prints all the beliefs of one name, in order and with their annotations.
    fn census(&mut self) -> String {
        let belief = self.pick(&self.beliefs.clone());
        let query = self.scoped(|it| {
            let arguments: Vec<String> = belief.arguments.iter().map(|&sort| it.fresh(sort)).collect();
            super::terms::literal(&belief.name, &arguments, &[])
        });
        let query = if self.has(Feature::Annotations) { format!("{query}[source(_) | $1]") } else { query };
        self.fill(&[&format!(".findall({query}, {query}, $0); .print($#, $0)")])
    }

    /// Listed: the `.drop_` actions bind variables, and `.fail_goal` goes wrong if the goal is the caller's own
    /// or the outermost. It can still meet, rarely, an event that has no failure plan.
    fn control(&mut self) -> String {
        let goal = self.pick(&self.goals.clone());
        let actions = ["succeed_goal", "fail_goal", "drop_intention", "drop_desire", "drop_event"];
        match self.pick(&actions) {
            _ if self.chance(8) => {
                self.fill(&[".drop_all_events", ".drop_all_intentions", ".drop_all_desires"])
            }
            // Listed: the meta-events of an intention that drops itself.
            _ if self.chance(3) && !self.has(Feature::MetaEvents) => ".drop_intention".into(),
            action @ ("drop_intention" | "drop_desire")
                if self.has(Feature::MetaEvents) && goal.rank <= self.place.rank =>
            {
                self.interruption(action)
            }
            action if self.chance(35) => self.interruption(action),
            "fail_goal" if goal.is_handled || goal.rank <= self.place.rank => self.interruption("fail_goal"),
            action => format!(".{action}({})", goal.wildcard()),
        }
    }

    /// Starts an intention two goals deep, and acts on its inner goal some steps later.
    fn interruption(&mut self, action: &str) -> String {
        let (outer, inner) = (self.unique("outer"), self.unique("inner"));
        let mut plans = vec![
            format!("+!{outer} <- !{inner}; .print($#)."),
            format!("+!{inner} <- .print($#); .print($#); .print($#); .print($#)."),
        ];
        plans.extend(self.chance(60).then(|| format!("-!{inner} <- .print($#).")));
        plans.extend(
            self.has(Feature::MetaEvents).then(|| format!("^!{inner}[state($0)] <- .print($#, $0).")),
        );
        for plan in plans {
            let plan = self.fill(&[&plan]);
            self.support.push(Part::Text(plan));
        }
        let delay = ".print($#); ".repeat(self.below(6));
        self.fill(&[&format!("!!{outer}; {delay}.{action}({inner})")])
    }

    /// A goal that lasts until it is believed, with sub-plans that serve it and that react to a signal.
    fn conditioned_goal(&mut self) -> String {
        let (goal, signal) = (self.unique("until"), self.unique("signal"));
        let outside = std::mem::take(&mut self.variables);
        // Listed: the meta-events when a body ends before its goal condition holds, as it may after a signal.
        let endings = ["+GOAL($0)", "++GOAL($0)", ".done", ".fail", "+SIGNAL($0)", "++SIGNAL($0)"];
        let ending = self.pick(&endings[..if self.has(Feature::MetaEvents) { 4 } else { 6 }]);
        // Listed: `.succeed_goal` from a sub-plan.
        let reaction = self.pick(&["+GOAL($0)", ".done"]);
        // Listed: `.done` in a reaction, while the goal is in a subgoal.
        let opening = if reaction == ".done" { ".print($#)" } else { "!note($a)" };
        let plan = format!(
            "+!GOAL($0) <: GOAL($0) <- {opening}; {ending}; .print($#); .print($#); .print($#). {{ \
             +!note($1) : $1 \\== a <- .print($#, $0, $1). +SIGNAL($1) <- .print($#, $0, $1); {reaction}. }} \
             +!after_GOAL."
        );
        let plan = self.fill(&[&plan.replace("GOAL", &goal).replace("SIGNAL", &signal)]);
        self.support.push(Part::Text(plan));
        self.variables = outside;
        // Listed: `.done` in a reaction, when the goal is its caller's last step.
        let call = self.fill(&[&format!("-{signal}(_); !{goal}($i); .print($#)")]);
        if ending != ".fail" {
            return call;
        }
        // Listed: which failure plan runs, when a plan with sub-plans fails. So only the outermost goal has one.
        let caller = self.unique("start");
        let plans = self.fill(&[&format!("+!{caller} <- {call}. -!{caller}[error($0)] <- .print($#, $0).")]);
        self.support.push(Part::Text(plans));
        format!("!!{caller}")
    }

    fn waiting(&mut self) -> String {
        let (goal, flag) = (self.pick(&self.goals.clone()).wildcard(), self.unique("flag"));
        let raiser = self.fill(&[&format!("+!{flag} <- .print($#); .print($#); +{flag}; .print($#).")]);
        self.support.push(Part::Text(raiser));
        // Listed: the order in which one `.resume` wakes several intentions. So a flag is suspended only once.
        let once = |steps: String| format!("if (not paused_{flag}) {{ +paused_{flag}; {steps} }}");
        self.fill(&[
            &format!("!!{flag}; .wait({flag})"),
            &format!("-{flag}; !!{flag}; .wait({{ +{flag} }})"),
            &once(format!("!!{flag}; .print($#); .suspend({flag}); .print($#); .print($#); .resume({flag})")),
            &once(format!("!!{flag}; .suspend({flag}); .print($#); .resume({flag})")),
            &format!(".suspend({goal})"),
            &format!(".resume({goal})"),
        ])
    }

    fn code(&mut self) -> Part {
        match (self.below(4), self.later_goal(), self.pick_any(self.labels.clone())) {
            (1 | 2, Some(goal), _) => {
                // It shares no variable with the plan that adds it. Listed: when functions in braces are evaluated.
                let outside = std::mem::take(&mut self.variables);
                let (trigger, context) = (self.query(&goal), self.lookup());
                let context = if self.chance(40) { context } else { "true".into() };
                let (open, close) =
                    self.pick(&[(".add_plan(", " })"), (".add_plan(", " }, self, begin)"), ("+", " }")]);
                let body = vec![self.report(0)];
                self.variables = outside;
                Part::block(format!("{open}{{ +!{trigger} : {context} <-"), body, close)
            }
            (0, _, _) if self.chance(30) => {
                let rule = self.unique("r");
                let outside = std::mem::take(&mut self.variables);
                let added = self.fill(&[&format!("+{{ {rule}($0) :- .member($0, $m) & $0 > 0 }}")]);
                self.variables = outside;
                Part::Text(format!(
                    "{added}; {}",
                    self.fill(&[&format!("+{rule}($a); .findall($0, {rule}($0), %l)")])
                ))
            }
            (3, _, Some(label)) => Part::Text(format!(".remove_plan({label})")),
            _ => Part::Text(self.fill(CODE)),
        }
    }
}
