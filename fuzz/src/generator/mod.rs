//! Makes a program from a string of bytes. When they run out, each choice takes its first and simplest way.
//!
//! Invariant: the program ends. Goals and beliefs have ranks, and a plan raises only events of a higher
//! rank than its own. Rules call only earlier rules. Every loop and recursion has a counter or a list.
//!
//! A comment that starts with "Listed" keeps the programs off a difference in `docs/coming-from-jason.md`.

mod clauses;
mod conditions;
mod steps;
mod terms;

use arbitrary::Unstructured;

use crate::program::Part;

/// What a variable or an argument holds. All but `Open` are ground.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Number,
    Text,
    Atom,
    Literal,
    Numbers,
    List,
    Any,
    /// Perhaps unbound. Listed: the names of such variables differ, so they are never sorted or made text.
    Open,
}

/// A program has only some of these, so that each is met both alone and with others.
#[derive(Clone, Copy, PartialEq)]
enum Feature {
    Annotations,
    Namespaces,
    Reactions,
    Intentions,
    Forks,
    Atomic,
    MetaEvents,
    Control,
    Waiting,
    Code,
    Collections,
    Misuse,
    GoalConditions,
}

#[derive(Clone)]
struct Symbol {
    /// With its namespace and `~`.
    name: String,
    arguments: Vec<Sort>,
    rank: usize,
    /// For a goal, it has failure plans. For a belief, it has plans.
    is_handled: bool,
}

/// What the steps of the plan being written may do.
#[derive(Clone, Copy, Default)]
struct Place {
    rank: usize,
    may_fork: bool,
    /// Listed: Jason repeats a failure plan whose subgoal fails, so its subgoals are those that cannot.
    is_failure_plan: bool,
}

struct Generator<'a, 'b> {
    bytes: &'a mut Unstructured<'b>,
    features: Vec<Feature>,
    goals: Vec<Symbol>,
    beliefs: Vec<Symbol>,
    rules: Vec<Symbol>,
    variables: Vec<(String, Sort)>,
    place: Place,
    /// Clauses that steps have come to need.
    support: Vec<Part>,
    labels: Vec<String>,
    last_number: usize,
}

pub(crate) fn clauses(bytes: &mut Unstructured) -> Vec<Part> {
    use Feature::*;
    let mut generator = Generator {
        bytes,
        features: Vec::new(),
        goals: Vec::new(),
        beliefs: Vec::new(),
        rules: Vec::new(),
        variables: Vec::new(),
        place: Place::default(),
        support: Vec::new(),
        labels: Vec::new(),
        last_number: 0,
    };
    let share = generator.pick(&[15, 35, 70]);
    let common = [Annotations, Namespaces, Reactions, Intentions, Forks, Control, Code, Collections, Misuse];
    for feature in common.into_iter().chain([GoalConditions, MetaEvents, Waiting, Atomic]) {
        // Listed: the meta-events of atomic plans. An atomic plan that waits could also block for ever.
        let clashes = feature == Atomic
            && [MetaEvents, Waiting, GoalConditions].into_iter().any(|it| generator.has(it));
        if generator.chance(if feature == Atomic { 60 } else { share }) && !clashes {
            generator.features.push(feature);
        }
    }
    generator.program()
}

impl Generator<'_, '_> {
    fn below(&mut self, bound: usize) -> usize {
        self.bytes.choose_index(bound).unwrap_or(0)
    }

    fn chance(&mut self, percent: usize) -> bool {
        usize::from(self.bytes.arbitrary::<u8>().unwrap_or(0)) * 100 >= (100 - percent) * 256
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn pick_any<T: Clone>(&mut self, choices: Vec<T>) -> Option<T> {
        (!choices.is_empty()).then(|| self.pick(&choices))
    }

    fn several<T>(&mut self, least: usize, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..least + self.below(most - least + 1)).map(|_| make(self)).collect()
    }

    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn uses(&mut self, feature: Feature, percent: usize) -> bool {
        self.has(feature) && self.chance(percent)
    }

    fn unique(&mut self, stem: &str) -> String {
        self.last_number += 1;
        format!("{stem}{}", self.last_number)
    }

    fn fresh(&mut self, sort: Sort) -> String {
        let name = self.unique("V");
        self.variables.push((name.clone(), sort));
        name
    }

    fn known(&mut self, wanted: Sort) -> Option<String> {
        let fits = |sort: Sort| {
            sort == wanted
                || (wanted == Sort::Any && sort != Sort::Open)
                || (wanted, sort) == (Sort::List, Sort::Numbers)
        };
        let fitting = self.variables.iter().filter(|(_, sort)| fits(*sort));
        self.pick_any(fitting.map(|(name, _)| name.clone()).collect())
    }

    /// Variables that `make` brings in are forgotten afterwards.
    fn scoped<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.variables.len();
        let made = make(self);
        self.variables.truncate(count);
        made
    }

    /// Variables that `make` brings in may or may not be bound afterwards.
    fn uncertain<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.variables.len();
        let made = make(self);
        self.variables[count..].iter_mut().for_each(|(_, sort)| *sort = Sort::Open);
        made
    }

    /// Fills one of the templates. `$x` is a term and `%x` a new variable, of the sort with that initial:
    /// `n`umber, `t`ext, `a`tom, `s`tructure, `m`any numbers, `l`ist, `g`round or `o`pen. `$i` is an index,
    /// `$0` to `$9` are variables of the template's own, and `$#` starts the arguments of a print.
    fn fill(&mut self, templates: &[&str]) -> String {
        let mut rest = self.pick(templates).chars();
        let (mut text, mut bound, own) = (String::new(), Vec::new(), self.unique("V"));
        while let Some(next) = rest.next() {
            if !matches!(next, '$' | '%') {
                text.push(next);
                continue;
            }
            let initial = rest.next().expect("a sign has an initial after it");
            text += &match (next, initial) {
                (_, '0'..='9') => format!("{own}x{initial}"),
                (_, 'i') => self.pick(&["0", "1", "2", "0", "1", "3", "7"]).to_owned(),
                (_, '#') => self.tag(),
                ('$', _) => self.term(Sort::of(initial), 2),
                _ => {
                    let name = self.unique("V");
                    bound.push((name.clone(), Sort::of(initial)));
                    name
                }
            };
        }
        self.variables.extend(bound);
        text
    }

    /// Tells each print from all others.
    fn tag(&mut self) -> String {
        format!("\"{} \"", self.unique(&crate::MARK.to_string()))
    }
}

impl Sort {
    fn of(initial: char) -> Sort {
        match initial {
            'n' => Sort::Number,
            't' => Sort::Text,
            'a' => Sort::Atom,
            's' => Sort::Literal,
            'm' => Sort::Numbers,
            'l' => Sort::List,
            'g' => Sort::Any,
            'o' => Sort::Open,
            _ => panic!("no sort has the initial `{initial}`"),
        }
    }
}
