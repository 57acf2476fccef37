//! Terms of each sort, and the literals of beliefs and goals.

use super::{Feature, Generator, Sort, Symbol};

const NUMBERS: &[&str] = &["1", "2", "0", "3", "1", "2", "5", "-1", "-4", "2.5", "0.1", "10", "1.0", "1e3"];
const TEXTS: &[&str] = &["\"a\"", "\"tea\"", "\"\"", "\"a b\"", "\"banana\"", "\"Tea\"", "\"12\"", "\"an\""];
const ATOMS: &[&str] = &["a", "b", "c", "a", "b", "tea", "aB_1"];
const SOURCES: &[&str] = &["source(self)", "source(ann)", "source(bo)"];

impl Generator<'_, '_> {
    pub(super) fn term(&mut self, sort: Sort, depth: usize) -> String {
        if let Some(variable) = self.chance(45).then(|| self.known(sort)).flatten() {
            return variable;
        }
        let inner = depth.saturating_sub(1);
        match sort {
            Sort::Number if depth > 0 && self.chance(35) => self.arithmetic(inner),
            Sort::Number => self.pick(NUMBERS).into(),
            Sort::Text => self.pick(TEXTS).into(),
            Sort::Atom => self.pick(ATOMS).into(),
            Sort::Literal => self.structure(inner),
            Sort::Numbers => format!("[{}]", self.several(0, 4, |it| it.term(Sort::Number, 0)).join(", ")),
            Sort::List => {
                let items = self.several(0, 4, |it| it.term(Sort::Any, inner)).join(", ");
                match self.known(Sort::List) {
                    Some(tail) if !items.is_empty() && self.chance(30) => format!("[{items} | {tail}]"),
                    _ => format!("[{items}]"),
                }
            }
            Sort::Any => {
                let sorts = [Sort::Number, Sort::Atom, Sort::Text, Sort::Atom, Sort::Literal, Sort::List];
                let sort = self.pick(&sorts[..if depth == 0 { 4 } else { 6 }]);
                self.term(sort, depth)
            }
            Sort::Open => self.term(Sort::Any, depth),
        }
    }

    /// Listed: `div` of large numbers or by zero, the sign of zero, `math.max` of a list of negative numbers,
    /// and unifying `NaN`. So results are finite here, and others are only printed.
    fn arithmetic(&mut self, depth: usize) -> String {
        let [left, right] = [(); 2].map(|()| self.term(Sort::Number, depth));
        let divisor = self.pick(&["2", "3", "7", "(-2)", "1.5"]);
        match self.below(12) {
            0 | 1 => format!("{left} + {right}"),
            2 => format!("{left} - {right}"),
            3 => format!("({left}) * ({right})"),
            4 => format!("{left} / {divisor}"),
            5 => format!("((({left}) mod 1000) div {divisor})"),
            6 => format!("{left} mod {divisor}"),
            7 => format!("(({left}) mod 5) ** {}", self.below(4)),
            8 => format!("-({left})"),
            9 => format!("math.{}({left})", self.pick(&["abs", "floor", "ceil", "round"])),
            10 => format!("math.{}({left}, {right})", self.pick(&["min", "max"])),
            _ => match self.pick(&[Sort::List, Sort::Text, Sort::Numbers]) {
                Sort::Numbers => format!("math.sum({})", self.term(Sort::Numbers, 0)),
                sort => format!(".length({})", self.term(sort, 0)),
            },
        }
    }

    fn structure(&mut self, depth: usize) -> String {
        let name = self.pick(&["f", "f", "h", "~f", "a"]);
        let arguments = self.several(1, 2, |it| it.term(Sort::Any, depth));
        let annotations = if self.uses(Feature::Annotations, 30) { self.annotations() } else { Vec::new() };
        literal(name, &arguments, &annotations)
    }

    fn annotations(&mut self) -> Vec<String> {
        self.several(1, 3, |it| match it.below(4) {
            0 => it.pick(&["k", "m"]).into(),
            1 => format!("w({})", it.term(Sort::Number, 0)),
            _ => it.pick(SOURCES).into(),
        })
    }

    /// Binds each of its new variables if it matches a ground term.
    pub(super) fn pattern(&mut self, sort: Sort, bound: &mut Vec<(String, Sort)>) -> String {
        let mut variable = |it: &mut Self, sort| {
            let name = it.unique("V");
            bound.push((name.clone(), sort));
            name
        };
        match (self.below(10), sort) {
            (7, Sort::List | Sort::Numbers) => {
                let item = if sort == Sort::List { Sort::Any } else { Sort::Number };
                format!("[{} | {}]", variable(self, item), variable(self, sort))
            }
            (7, Sort::Literal) => format!("f({})", variable(self, Sort::Any)),
            (0..=7, _) => variable(self, sort),
            (8, _) => "_".into(),
            _ => self.term(sort, 0),
        }
    }

    /// To be added or adopted. An open argument is there to take a result.
    pub(super) fn instance(&mut self, symbol: &Symbol) -> String {
        let count = self.variables.len();
        let mut results = Vec::new();
        let argument = |&sort: &Sort| match sort {
            Sort::Open if self.chance(75) => {
                results.push((self.unique("V"), Sort::Open));
                results[results.len() - 1].0.clone()
            }
            _ => self.term(sort, 1),
        };
        let arguments: Vec<String> = symbol.arguments.iter().map(argument).collect();
        let annotations = if self.uses(Feature::Annotations, 40) { self.annotations() } else { Vec::new() };
        self.variables.splice(count.., results);
        literal(&symbol.name, &arguments, &annotations)
    }

    /// To be asked for or removed, or to be a trigger.
    pub(super) fn query(&mut self, symbol: &Symbol) -> String {
        let mut bound = Vec::new();
        let arguments: Vec<String> =
            symbol.arguments.iter().map(|&sort| self.pattern(sort, &mut bound)).collect();
        let annotation = |it: &mut Self| match it.below(5) {
            0..=2 => format!("source({})", it.pattern(Sort::Atom, &mut bound)),
            3 => format!("w({})", it.pattern(Sort::Number, &mut bound)),
            _ => it.pick(&["k", "source(self)", "source(ann)"]).into(),
        };
        let most = if self.uses(Feature::Annotations, 40) { 2 } else { 0 };
        let mut annotations = self.several(most.min(1), most, annotation);
        // Listed: two annotations of one name, unless both have values.
        let is_free = |annotation: &str| {
            annotation.contains("(_)") || bound.iter().any(|(name, _)| annotation.contains(name.as_str()))
        };
        annotations
            .dedup_by(|second, first| second[..1] == first[..1] && (is_free(second) || is_free(first)));
        self.variables.extend(bound);
        literal(&symbol.name, &arguments, &annotations)
    }
}

impl Symbol {
    /// Matches every instance, and binds nothing.
    pub(super) fn wildcard(&self) -> String {
        literal(&self.name, &vec!["_".into(); self.arguments.len()], &[])
    }
}

pub(super) fn literal(name: &str, arguments: &[String], annotations: &[String]) -> String {
    let enclosed = |open, items: &[String], close| match items {
        [] => String::new(),
        _ => format!("{open}{}{close}", items.join(", ")),
    };
    format!("{name}{}{}", enclosed('(', arguments, ')'), enclosed('[', annotations, ']'))
}
