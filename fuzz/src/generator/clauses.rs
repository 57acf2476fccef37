//! A program's vocabulary, facts, rules and plans.

use super::terms::literal;
use super::{Feature, Generator, Place, Sort, Symbol, conditions};
use crate::program::Part;

const ARGUMENTS: &[Sort] = &[
    Sort::Number,
    Sort::Atom,
    Sort::Number,
    Sort::Any,
    Sort::Text,
    Sort::Literal,
    Sort::List,
    Sort::Numbers,
];

/// Goals that cannot fail: one plain, one a last call, and one that builds its result on the way back.
const SAFE_PLANS: [&str; 5] = [
    "+!note($0) <- .print($#, $0).",
    "+!sum([], $0, $0).",
    "+!sum([$0 | $1], $2, $3) <- !sum($1, $2 + $0, $3).",
    "+!double([], []).",
    "+!double([$0 | $1], $2) <- !double($1, $3); $2 = [$0, $0 | $3].",
];

impl Generator<'_, '_> {
    pub(super) fn program(mut self) -> Vec<Part> {
        self.vocabulary();
        let mut clauses = Vec::new();
        for belief in self.beliefs.clone() {
            clauses.extend(self.several(0, 4, |it| Part::Text(it.instance(&belief) + ".")));
        }
        for _ in 0..self.below(4) {
            let rule = self.symbol("r", 0);
            clauses.extend(self.several(1, 3, |it| it.scoped(|it| it.rule(&rule))));
            self.rules.push(rule);
        }
        for goal in self.goals.clone() {
            clauses.extend(self.goal_plans(&goal));
        }
        for belief in self.beliefs.clone().iter().filter(|belief| belief.is_handled) {
            clauses.extend(self.several(1, 3, |it| {
                // Listed: the error of `?~b`, when there is a plan for `+?b`.
                let has_opposite = it.beliefs.iter().any(|other| other.name == format!("~{}", belief.name));
                let sign = it.pick(&["+", "+", "-", "-", if has_opposite { "+" } else { "+?" }]);
                it.plan(sign, belief, true)
            }));
        }
        clauses.extend(self.cases());
        clauses.extend(conditions::LIBRARY.map(|rule| Part::Text(rule.into())));
        clauses.extend(SAFE_PLANS.map(|plan| Part::Text(self.fill(&[plan]))));
        clauses.extend(self.support);
        clauses
    }

    fn vocabulary(&mut self) {
        for rank in 1..=2 + self.below(6) {
            if rank == 2 || (rank > 1 && self.chance(50)) {
                let belief =
                    Symbol { is_handled: self.uses(Feature::Reactions, 70), ..self.symbol("b", rank) };
                // The same name, negated or in another namespace, is another belief.
                if !belief.name.contains([':', '~']) && self.chance(30) {
                    let prefix = if self.uses(Feature::Namespaces, 60) { "box::" } else { "~" };
                    // Listed: the search for a failure plan takes `~b` for `b`.
                    let is_handled = belief.is_handled && prefix != "~";
                    let name = format!("{prefix}{}", belief.name);
                    self.beliefs.push(Symbol { name, is_handled, ..belief.clone() });
                }
                self.beliefs.push(belief);
            } else {
                let mut goal = Symbol { is_handled: self.chance(55), ..self.symbol("g", rank) };
                goal.arguments.extend(self.chance(50).then_some(Sort::Open));
                self.goals.push(goal);
            }
        }
    }

    fn symbol(&mut self, stem: &str, rank: usize) -> Symbol {
        let space = if self.uses(Feature::Namespaces, 40) { self.pick(&["box::", "jar::"]) } else { "" };
        let negation = if self.chance(12) { "~" } else { "" };
        let arguments = self.several(0, 2, |it| it.pick(ARGUMENTS));
        Symbol { name: format!("{space}{negation}{}", self.unique(stem)), arguments, rank, is_handled: false }
    }

    fn rule(&mut self, rule: &Symbol) -> Part {
        let condition = self.condition(2);
        // Listed: arithmetic in a rule's head.
        let argument = |&sort: &Sort| self.known(sort).unwrap_or_else(|| self.term(sort, 0));
        let arguments: Vec<String> = rule.arguments.iter().map(argument).collect();
        Part::Text(format!("{} :- {condition}.", literal(&rule.name, &arguments, &[])))
    }

    fn goal_plans(&mut self, goal: &Symbol) -> Vec<Part> {
        let mut plans = self.several(0, 2, |it| it.plan("+!", goal, true));
        plans.push(self.plan("+!", goal, false));
        if goal.is_handled {
            plans.extend(self.several(0, 1, |it| it.plan("-!", goal, true)));
            plans.push(self.plan("-!", goal, false));
        }
        if self.uses(Feature::MetaEvents, 60) {
            let state = self.pick(&["$0", "$0", "$0", "finished", "failed", "executing"]);
            let plan = format!("^!{}[state({state})] <- .print($#, {state}).", goal.wildcard());
            plans.push(Part::Text(self.fill(&[&plan])));
        }
        plans
    }

    fn plan(&mut self, sign: &str, symbol: &Symbol, is_choosy: bool) -> Part {
        self.place = Place { rank: symbol.rank, may_fork: false, is_failure_plan: sign == "-!" };
        // A goal keeps its last plan, for the reason given in `countdown`.
        let mut head = self.label(is_choosy);
        let error = self.unique("V");
        head += sign;
        head += &match sign {
            "+?" => self.uncertain(|it| it.query(symbol)),
            "-!" => format!("{}[error({error})]", self.general(symbol)),
            _ if is_choosy => self.query(symbol),
            _ => self.general(symbol),
        };
        let result = self.known(Sort::Open);
        if is_choosy && self.chance(60) {
            head += &format!(" : {}", self.condition(2));
        }
        let mut body = self.body(1);
        if sign == "-!" {
            // Listed: some kinds of error differ, so the kind is only printed.
            body.insert(0, Part::Text(format!(".print({}, {error})", self.tag())));
        }
        if let Some(result) = result.filter(|_| sign != "+?") {
            body.push(Part::Text(format!("{result} = {}", self.term(Sort::Any, 2))));
        }
        self.variables.clear();
        Part::block(head + " <-", body, ".")
    }

    /// Matches every instance.
    fn general(&mut self, symbol: &Symbol) -> String {
        let arguments: Vec<String> = symbol.arguments.iter().map(|&sort| self.fresh(sort)).collect();
        literal(&symbol.name, &arguments, &[])
    }

    fn label(&mut self, may_be_removed: bool) -> String {
        let is_atomic = self.uses(Feature::Atomic, 25);
        if !is_atomic && !self.uses(Feature::Code, 40) {
            return String::new();
        }
        let label = self.unique("l");
        self.labels.extend(may_be_removed.then(|| label.clone()));
        format!("@{label}{} ", if is_atomic { "[atomic]" } else { "" })
    }

    /// A goal that counts down by calling itself, perhaps as its last step, and may fail at the bottom.
    fn countdown(&mut self, name: &str) -> Vec<Part> {
        let count = self.fresh(Sort::Number);
        let mut body = self.body(1);
        body.push(Part::Text(format!("!{name}({count} - 1)")));
        body.extend(self.chance(40).then(|| self.report(0)));
        self.variables.clear();
        let mut clauses = vec![Part::block(format!("+!{name}({count}) : {count} > 0 <-"), body, ".")];
        let others = [
            format!("+!{name}(0) <- .print($#)."),
            // Listed: a failure plan fails, for a goal that had no plan.
            format!("-!{name}($0)[error($1)] <- .print($#, $0, $1); ?($0 > $i | $0 == 0)."),
            format!("^!{name}($0)[state($1)] <- .print($#, $0, $1)."),
        ];
        let wanted = [self.chance(70), self.chance(40), self.uses(Feature::MetaEvents, 40)];
        for (plan, _) in others.iter().zip(wanted).filter(|(_, is_wanted)| *is_wanted) {
            clauses.push(Part::Text(self.fill(&[plan])));
        }
        clauses
    }

    /// The outermost goals. Each has a failure plan, so that one failure does not hide the rest.
    fn cases(&mut self) -> Vec<Part> {
        let (mut clauses, mut calls) = (vec![Part::Text("!main.".into())], Vec::new());
        for _ in 0..=self.below(5) {
            let name = self.unique("case");
            let label = self.label(true);
            // Listed: a fork in an atomic plan.
            self.place = Place { rank: 0, may_fork: !label.contains("atomic"), is_failure_plan: false };
            let mut body = self.scoped(|it| it.body(2));
            if self.chance(20) {
                let counter = self.unique("down");
                clauses.extend(self.countdown(&counter));
                body.push(Part::Text(format!("!{counter}({})", self.below(4))));
            }
            clauses.push(Part::block(format!("{label}+!{name} <-"), body, "."));
            // Listed: a failure by `.fail_goal` has no annotations, and some texts of `error_msg` differ.
            for plan in [
                format!("-!{name}[error($0), why($1)] <- .print($#, $0, \" \", $1)."),
                // Listed: the line of a failed relation or test, or of `false`.
                format!(
                    "-!{name}[error($0)] : .member($0, [constraint_failed, test_goal_failed, action_failed]) <- .print($#, $0)."
                ),
                format!("-!{name}[error($0), code_line($1)] <- .print($#, $0, \" \", $1)."),
                format!("-!{name} <- .print($#)."),
            ] {
                clauses.push(Part::Text(self.fill(&[&plan])));
            }
            match self.uses(Feature::Intentions, 40) {
                true => clauses.push(Part::Text(format!("!{name}."))),
                false => calls.push(Part::Text(format!("!{name}"))),
            }
        }
        calls.push(self.report(0));
        clauses.push(Part::block("+!main <-".into(), calls, "."));
        clauses
    }
}
