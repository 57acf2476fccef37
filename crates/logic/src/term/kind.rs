//! The kinds of term, and the parts that each is made of.

use mopsus_syntax::{Arithmetic, Prefix, Relation, TriggerKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Kind {
    Number,
    Variable,
    Atom,
    String,
    Nil,
    /// A set, map or queue.
    Object,
    /// `[head, tail]`
    Cons,
    /// `[name, arguments...]`. The name is an atom, perhaps negated, then perhaps scoped.
    Structure,
    /// `[base, tail, annotations...]`, sorted. The tail is a variable or nil.
    Annotated,
    /// `[namespace, name]`, where the namespace is not the default one.
    Scoped,
    /// `[name]`
    Negated,
    /// `[operands...]`
    Arithmetic(Arithmetic),
    /// `[name, arguments...]`, with the function's place in [`crate::builtins::FUNCTIONS`].
    Function(u8),
    /// `[name, predicate, arguments...]`: a function that a program defined by a rule.
    RuleFunction,
    /// `[left, right]`
    Relation(Relation),
    /// `[first, rest]`
    And,
    /// `[first, rest]`
    Or,
    /// `[condition]`
    Not,
    /// `[literal]`
    Trigger(TriggerKind),
    /// `[operand, rest, origin]`. The rest is another step, or nil.
    Step(Prefix),
    /// See [`super::PlanParts`].
    Plan,
    /// `[head, body, origin]`
    Rule,
    /// `[code]`: a trigger, body, plan or rule that prints between braces, and is otherwise the same.
    Braces,
    /// `[file, start, end]`: where code was written.
    Origin,
    /// `[term, variable]`: how a term that contains itself is shown.
    Cyclic,
}

impl Kind {
    #[inline(always)]
    pub(super) fn is_compound(self) -> bool {
        use Kind::*;
        !matches!(self, Number | Variable | Atom | String | Nil | Object)
    }

    /// It turns into a number once its operands are known.
    #[inline(always)]
    pub fn is_evaluated(self) -> bool {
        matches!(self, Kind::Arithmetic(_) | Kind::Function(_) | Kind::RuleFunction)
    }

    /// It unifies only with its own kind, part by part.
    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        matches!(self, Kind::Atom | Kind::String | Kind::Nil | Kind::Cons | Kind::Structure)
    }

    /// It may unify with its own first part, and so shares that part's hash.
    #[inline(always)]
    pub(super) fn is_transparent(self) -> bool {
        matches!(self, Kind::Annotated | Kind::Braces)
    }

    /// How many leading parts count in its hash.
    #[inline(always)]
    pub(super) fn hashed_parts(self) -> usize {
        match self {
            Kind::Annotated => 1,
            Kind::Step(_) | Kind::Rule => 2,
            Kind::Plan => 0,
            _ => usize::MAX,
        }
    }

    /// The part that continues a sequence, and so adds no depth.
    #[inline(always)]
    pub(super) fn rest_part(self) -> usize {
        if matches!(self, Kind::Cons | Kind::And | Kind::Or | Kind::Step(_)) { 1 } else { usize::MAX }
    }

    /// Those of `parts` that say what the term means. The others say where it was written.
    pub(crate) fn meaning<T>(self, parts: &[T]) -> &[T] {
        match self {
            Kind::Step(_) | Kind::Rule => &parts[..2],
            Kind::Plan => &parts[..4],
            _ => parts,
        }
    }
}
