//! Conditions, and the built-ins that have no effect but their solutions.

use super::{Feature, Generator, Sort};

/// These nearly always hold, and bind something.
const COMPUTATIONS: &[&str] = &[
    "%n = $n",
    "%g = $g",
    "%l = $l",
    "%s = $s",
    "%t = $t",
    "%m = $m",
    ".length($l, %n)",
    ".length($t, %n)",
    ".concat($l, $l, %l)",
    ".concat($m, $m, $m, %m)",
    ".concat($t, $g, %t)",
    ".concat($a, $n, $t, %t)",
    ".reverse($l, %l)",
    ".reverse($t, %t)",
    ".sort($l, %l)",
    ".sort([$g, $s, $l, $s, $g], %l)",
    ".min([$g, $g, $g], %g)",
    ".max([$g, $s, $s], %g)",
    ".union($l, $l, %l)",
    ".intersection($l, $l, %l)",
    ".difference($m, $m, %m)",
    ".delete($a, $l, %l)",
    ".delete($s, $l, %l)",
    ".delete($i, $l, %l)",
    ".delete($t, $t, %t)",
    ".delete($i, $i, $l, %l)",
    // Listed: a range of a string that ends before it starts.
    ".delete(1, 1 + $i, $t, %t)",
    ".replace($t, \"a\", $t, %t)",
    ".replace($g, \"[an]+\", \"-\", %t)",
    ".lower_case($g, %t)",
    ".upper_case($g, %t)",
    ".term2string($g, %t)",
    ".term2string($s, $0) & .term2string(%g, $0)",
    "$s =.. [%a, %g, %l, %l]",
    "$s =.. %l",
    "%s =.. [$a, $l, []]",
    "%s =.. [f, [$g], [k, w($n)]]",
    ".add_annot($s, $a, %s)",
    ".add_annot([$s, $a, $n], w($n), %l)",
    ".add_nested_source($s, $a, %s)",
    ".remove_source_annot($s, %s)",
    // Listed: `.copy_term` of a number or a string.
    ".copy_term([$g], %l)",
    ".copy_term($s, %s)",
    ".eval(%a, $n < $n)",
    ".findall($0, .type($g, $0), %l)",
    ".findall($0, .sublist($0, $m), %l)",
    ".findall($0, .substring($t, $t, $0), %m)",
    "total($m, %n)",
    "joined($l, $l, %l)",
    "[%g, %n | %l] = [$g, $n, $g]",
    "f(%g, $0, $0) = f($g, $n, %n)",
];

/// These have any number of solutions.
const SEARCHES: &[&str] = &[
    ".member(%g, $l)",
    ".member(%n, [$n, $n, $n])",
    ".member(f(%g), [$s, $s, $g])",
    ".range(%n, 1, $i)",
    ".range(%n, $i, 0, -2)",
    ".nth($i, $l, %g)",
    ".nth(%n, $l, %g)",
    ".nth($i, $t, %t)",
    ".prefix(%l, $m)",
    ".suffix(%l, $l)",
    ".prefix(%t, $t)",
    ".suffix(%t, $t)",
    ".substring($t, $t, %n)",
    ".substring($t, $t, %n, %n)",
    ".substring(%t, $t, $i, $i)",
    ".min($l, %g)",
    ".max($m, %n)",
    "joined(%l, %l, $m)",
    "[%g | %l] = $l",
    "$0[%g | %l] = $s",
    "%s[source(%g)] = $s",
];

const TESTS: &[&str] = &[
    "$n < $n",
    "$n >= $n",
    "$n == $n",
    "$n \\== $n",
    "$g <= $g",
    "$g > $g",
    "$s < $s",
    "$l < $l",
    "$g \\== $g",
    "$s == $s",
    "$s = $s",
    "$a = $a",
    "$o = $g",
    "$o == $g",
    ".ground($o)",
    ".number($o)",
    ".atom($g)",
    ".string($o)",
    ".list($o)",
    ".literal($g)",
    // Listed: `.structure` of an atom.
    ".structure($s)",
    ".empty($l)",
    ".empty($t)",
    ".member($g, $l)",
    ".substring($t, $g)",
    ".prefix($m, $m)",
    ".suffix($t, $t)",
    ".sublist($m, $m)",
    ".range($n, 0, $i)",
];

/// Arguments of any sort. What they bind is open, so that it is only printed and unified.
const MISUSES: &[&str] = &[
    ".length($g, %o)",
    ".nth($g, $g, %o)",
    ".reverse($g, %o)",
    ".sort($g, %o)",
    ".concat($g, $g, %o)",
    ".member(%o, $g)",
    ".min($g, %o)",
    ".union($g, $g, %o)",
    ".delete($a, $g, %o)",
    ".empty($g)",
    ".prefix(%o, $g)",
    ".add_annot($g, $a, %o)",
    ".length($l, $n)",
    ".sort($m, $m)",
];

/// The rules that the templates above call.
pub(super) const LIBRARY: [&str; 4] = [
    "total([], 0).",
    "total([V0a | V0b], V0c) :- total(V0b, V0d) & V0c = V0a + V0d.",
    "joined([], V0a, V0a).",
    "joined([V0a | V0b], V0c, [V0a | V0d]) :- joined(V0b, V0c, V0d).",
];

impl Generator<'_, '_> {
    pub(super) fn condition(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 7 } else { 13 }) {
            0..=2 => self.lookup(),
            3 | 4 => self.test(),
            5 => self.fill(SEARCHES),
            6 => self.fill(COMPUTATIONS),
            7..=9 => format!("{} & {}", self.condition(inner), self.condition(inner)),
            10 => format!("not ({})", self.scoped(|it| it.condition(inner))),
            11 => {
                let [left, right] = [(); 2].map(|()| self.doubtful(|it| (it.condition(inner), ())).0);
                format!("({left} | {right})")
            }
            _ => self.gathering(inner),
        }
    }

    /// For a condition that may fail, and what depends on it.
    /// Listed: what a built-in or `=` binds in a condition that then fails. So that is not looked at again.
    pub(super) fn doubtful<T>(&mut self, make: impl FnOnce(&mut Self) -> (String, T)) -> (String, T) {
        let count = self.variables.len();
        let (condition, rest) = self.uncertain(make);
        if condition.contains(['.', '=']) && condition.contains(" & ") {
            self.variables.truncate(count);
        }
        (condition, rest)
    }

    pub(super) fn lookup(&mut self) -> String {
        let symbol = self.pick(&[&self.beliefs[..], &self.rules].concat());
        self.query(&symbol)
    }

    fn test(&mut self) -> String {
        if !self.uses(Feature::Control, 20) {
            return self.fill(TESTS);
        }
        // Listed: `.desire` can give a goal twice, so only its first solution counts.
        let goal = self.pick(&self.goals.clone()).wildcard();
        format!("not .{}({goal})", self.pick(&["intend", "desire"]))
    }

    /// A relation or a built-in that can stand as a step.
    pub(super) fn computation(&mut self) -> String {
        let computation = match self.below(12) {
            _ if self.uses(Feature::Misuse, 20) => self.fill(MISUSES),
            0..=7 => self.fill(COMPUTATIONS),
            8 | 9 => return self.gathering(1),
            10 => self.fill(SEARCHES),
            _ => self.fill(TESTS),
        };
        // Listed: a condition as a step.
        let is_condition = computation.contains(" & ")
            || ["total(", "joined("].iter().any(|rule| computation.starts_with(rule));
        if is_condition {
            return format!("?({computation})");
        }
        // Listed: a relation that starts with `-`.
        if computation.starts_with('-') { format!("0 + {computation}") } else { computation }
    }

    fn gathering(&mut self, depth: usize) -> String {
        let (condition, term) = self.scoped(|it| {
            let condition = it.condition(depth);
            let (first, second) = (it.known(Sort::Any), it.term(Sort::Any, 1));
            (condition, first.map_or(second.clone(), |first| format!("f({first}, {second})")))
        });
        match self.below(5) {
            0 | 1 => format!(".findall({term}, {condition}, {})", self.fresh(Sort::List)),
            2 => format!(".setof({term}, {condition}, {})", self.fresh(Sort::List)),
            // Listed: `.min` of a term that is a list.
            3 => {
                format!(".{}(h({term}), {condition}, {})", self.pick(&["min", "max"]), self.fresh(Sort::Any))
            }
            // Listed: when the functions in the condition of `.count` are evaluated.
            _ if condition.contains(".length") => self.lookup_count(),
            _ => format!(".count({condition}, {})", self.fresh(Sort::Number)),
        }
    }

    fn lookup_count(&mut self) -> String {
        format!("{1} = .count({0})", self.scoped(Self::lookup), self.fresh(Sort::Number))
    }
}
