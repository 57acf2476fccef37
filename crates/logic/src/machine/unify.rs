//! Unification, as Jason does it: the left side's annotations must be among the right side's.
//!
//! Each side is a template with the start of its clause's slots. A term made while running has its
//! variables counted from 0. A failed unification may leave bindings for the caller to undo.

use mopsus_syntax::{Prefix, with_stack};
use smallvec::SmallVec;

use super::Machine;
use crate::compile::{Matching, Pattern};
use crate::term::Word;
use crate::{Kind, Term, Variable, atom};

/// Past this depth, pairs are remembered, so that unifying cyclic terms ends.
const SUSPICIOUS_DEPTH: u32 = 10_000;

/// Annotations, with the variable after their `|` and the start of their clause's slots.
#[derive(Clone, Copy)]
pub(super) struct Annotations<'a> {
    pub items: &'a [Term],
    pub tail: Option<&'a Term>,
    pub env: u32,
}

impl<'a> Annotations<'a> {
    #[inline]
    pub fn of(literal: &'a Term, env: u32) -> Self {
        Annotations { items: literal.annots(), tail: literal.annots_tail(), env }
    }

    #[inline]
    pub fn listed(items: &'a [Term], env: u32) -> Self {
        Annotations { items, tail: None, env }
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn unify(&mut self, left: &Term, left_env: u32, right: &Term, right_env: u32) -> bool {
        self.unify_within(left, left_env, right, right_env, 0)
    }

    /// Unifies an argument with a pattern in the head of a clause. A plan's head is the left side, and a
    /// rule's the right.
    #[inline(always)]
    pub(super) fn match_pattern<const IS_LEFT: bool>(
        &mut self,
        pattern: &Pattern,
        env: u32,
        arg: Word,
    ) -> bool {
        match &pattern.matching {
            Matching::Take(slot) => {
                // A plan's bindings are saved from the trail. A rule's cells just go on backtracking.
                if IS_LEFT {
                    self.set(env + slot, arg)
                } else {
                    self.stacks.cells[(env + slot) as usize] = Some(arg)
                }
                !arg.is_foreign()
            }
            Matching::Unify if arg == Word::of(&pattern.template) && !arg.is_open() => true,
            Matching::Unify if IS_LEFT => self.unify(&pattern.template, env, &arg, 0),
            _ => self.match_parts::<IS_LEFT>(pattern, env, arg),
        }
    }

    #[inline(never)]
    fn match_parts<const IS_LEFT: bool>(&mut self, pattern: &Pattern, env: u32, arg: Word) -> bool {
        let (arg, template) = (self.top(&arg, 0).0, &pattern.template);
        match (&pattern.matching, arg.kind(), template.kind()) {
            (Matching::Split(parts), Kind::Cons, Kind::Cons)
            | (Matching::Split(parts), Kind::Structure, Kind::Structure) => {
                if parts.len() != arg.parts().len() {
                    return false;
                }
                for (part, value) in parts.iter().zip(arg.parts()) {
                    if !self.match_pattern::<IS_LEFT>(part, env, Word::of(value)) {
                        return false;
                    }
                }
                true
            }
            _ if IS_LEFT => self.unify(template, env, &arg, 0),
            _ => self.unify(&arg, 0, template, env),
        }
    }

    #[inline(always)]
    fn unify_within(&mut self, left: &Term, left_env: u32, right: &Term, right_env: u32, depth: u32) -> bool {
        let ((left, left_env), (right, right_env)) = (self.top(left, left_env), self.top(right, right_env));
        if let Some(variable) = left.as_variable() {
            self.bind(variable, right, right_env)
        } else if let Some(variable) = right.as_variable() {
            self.bind(variable, left, left_env)
        } else if left.is_open_node() || right.is_open_node() {
            self.unify_nodes(left, left_env, right, right_env, depth)
        } else {
            left == right
                || left.is_node()
                    && left.hash_code() == right.hash_code()
                    && self.unify_nodes(left, 0, right, 0, depth)
        }
    }

    #[inline(always)]
    fn top(&self, term: &Term, env: u32) -> (Word, u32) {
        term.as_variable().map_or((Word::of(term), env), |variable| (self.lookup(variable, env), 0))
    }

    #[inline(always)]
    fn bind(&mut self, variable: Variable, mut value: Word, env: u32) -> bool {
        if value.is_open_node() && (env != 0 || !value.kind().is_plain()) {
            value = self.instantiate(&value, env);
        }
        match value.as_variable() {
            // The younger points to the older, so results land in the frame that asked for them.
            Some(other) if other.index > variable.index => self.set(other.index, Word::variable(variable)),
            Some(other) if other.index == variable.index => {}
            None if value.is_foreign() => return false,
            _ => self.set(variable.index, value),
        }
        true
    }

    #[inline(never)]
    fn unify_nodes(&mut self, left: Word, left_env: u32, right: Word, right_env: u32, depth: u32) -> bool {
        match (left.kind(), right.kind()) {
            _ if depth >= 16 => self.unify_deep(left, left_env, right, right_env, depth),
            (Kind::Cons, Kind::Cons) | (Kind::Structure, Kind::Structure) => {
                self.unify_all(left.parts(), left_env, right.parts(), right_env, depth + 1)
            }
            _ => self.unify_unusual(left, left_env, right, right_env, depth + 1),
        }
    }

    #[inline(always)]
    fn unify_all(
        &mut self,
        left: &[Term],
        left_env: u32,
        right: &[Term],
        right_env: u32,
        depth: u32,
    ) -> bool {
        if left.len() != right.len() {
            return false;
        }
        for (left, right) in left.iter().zip(right) {
            if !self.unify_within(left, left_env, right, right_env, depth) {
                return false;
            }
        }
        true
    }

    /// Goes on with a stack of its own: the terms are long lists, deep or cyclic.
    #[cold]
    fn unify_deep(&mut self, left: Word, left_env: u32, right: Word, right_env: u32, depth: u32) -> bool {
        if depth > self.limits.term_depth.into() {
            self.exceed(self.limits.term_too_deep());
            return false;
        }
        let mut met = rustc_hash::FxHashSet::default();
        let mut pending = vec![(left, left_env, right, right_env, 0)];
        while let Some((left, left_env, right, right_env, level)) = pending.pop() {
            let ((left, left_env), (right, right_env)) =
                (self.top(&left, left_env), self.top(&right, right_env));
            let pairs = left.parts().iter().zip(right.parts());
            let unified = match (left.kind(), right.kind()) {
                (Kind::Cons, Kind::Cons) | (Kind::Structure, Kind::Structure) => {
                    let is_wary = level > SUSPICIOUS_DEPTH || !met.is_empty();
                    if !is_wary || !left.is_open() || met.insert((left, left_env, right, right_env)) {
                        pending.extend(pairs.rev().map(|(left, right)| {
                            (Word::of(left), left_env, Word::of(right), right_env, level + 1)
                        }));
                    }
                    left.parts().len() == right.parts().len()
                }
                (Kind::Variable, _) | (_, Kind::Variable) => self.unify(&left, left_env, &right, right_env),
                _ => with_stack(|| self.unify_unusual(left, left_env, right, right_env, depth + 1)),
            };
            if !unified {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    fn unify_unusual(&mut self, left: Word, left_env: u32, right: Word, right_env: u32, depth: u32) -> bool {
        let before = (left.kind(), right.kind());
        let ((left, left_env), (right, right_env)) =
            (self.settle(left, left_env), self.settle(right, right_env));
        let (kind, other_kind) = (left.kind(), right.kind());
        // The variable of `Space::X` or `~X` takes a literal with its annotations.
        let takes_annots =
            |term: &Term| matches!(term.kind(), Kind::Scoped | Kind::Negated) && term.stem().is_variable();
        match (kind, other_kind) {
            kinds if kinds != before => self.unify_within(&left, left_env, &right, right_env, depth),
            (Kind::Braces, _) | (_, Kind::Braces) => {
                self.unify_within(left.unbraced(), left_env, right.unbraced(), right_env, depth)
            }
            (Kind::Annotated, _) | (_, Kind::Annotated) if !takes_annots(&left) && !takes_annots(&right) => {
                self.unify_within(left.bare(), left_env, right.bare(), right_env, depth)
                    && self.unify_annots(
                        Annotations::of(&left, left_env),
                        Annotations::of(&right, right_env),
                        depth,
                    )
            }
            (Kind::Scoped, _) | (_, Kind::Scoped) => {
                let is_named = |term: &Term| term.is_literal() || term.stem().is_variable();
                (!is_named(&left)
                    || !is_named(&right)
                    || self.unify(left.namespace(), left_env, right.namespace(), right_env))
                    && self.unify_made(
                        left.scoped(atom!("default")),
                        left_env,
                        right.scoped(atom!("default")),
                        right_env,
                        depth,
                    )
            }
            (Kind::Negated, _) | (_, Kind::Negated) => {
                left.is_negated()
                    && right.is_negated()
                    && self.unify_made(
                        left.with_negation(false),
                        left_env,
                        right.with_negation(false),
                        right_env,
                        depth,
                    )
            }
            (Kind::Step(_), Kind::Step(_) | Kind::Nil) | (Kind::Nil, Kind::Step(_)) => {
                self.unify_bodies(left, left_env, right, right_env, depth)
            }
            _ if kind != other_kind => false,
            _ if left.parts().is_empty() || kind == Kind::Cyclic => *left == *right,
            _ => self.unify_all(
                kind.meaning(left.parts()),
                left_env,
                kind.meaning(right.parts()),
                right_env,
                depth,
            ),
        }
    }

    /// Applies the bindings to a term whose very kind depends on them.
    fn settle(&mut self, term: Word, env: u32) -> (Word, u32) {
        let depends = match term.kind() {
            Kind::Annotated => term.stem().is_variable() || term.annots_tail().is_some(),
            Kind::Scoped | Kind::Negated => true,
            Kind::Step(_) => term.parts()[0].is_variable(),
            kind => kind.is_evaluated(),
        };
        if depends { (self.resolve(&term, env), 0) } else { (term, env) }
    }

    fn unify_made(&mut self, left: Term, left_env: u32, right: Term, right_env: u32, depth: u32) -> bool {
        let (left, right) = (self.keep(left), self.keep(right));
        self.unify_within(&left, left_env, &right, right_env, depth)
    }

    /// A variable as a step stands for one step of the other body or, if it is last, for all the rest.
    fn unify_bodies(&mut self, left: Word, left_env: u32, right: Word, right_env: u32, depth: u32) -> bool {
        let is_hole = |body: &Term| {
            body.as_step().is_some_and(|(prefix, operand, _)| prefix == Prefix::None && operand.is_variable())
        };
        if !is_hole(&left) && is_hole(&right) {
            return self.unify_bodies(right, right_env, left, left_env, depth);
        }
        let Some((prefix, operand, rest)) = left.as_step() else { return false };
        let takes_all = |body: &Term| is_hole(body) && body.unbraced().parts()[1].is_nil();
        if takes_all(&left) {
            let remainder = if right.is_nil() { right.to_term().braced() } else { right.to_term() };
            return self.unify_made(operand.clone(), left_env, remainder, right_env, depth);
        }
        let Some((other_prefix, other_operand, other_rest)) = right.as_step() else { return false };
        let first_steps_unify = if is_hole(&left) && !is_hole(&right) {
            self.unify_made(
                operand.clone(),
                left_env,
                Term::body(right.steps().take(1), Term::nil()),
                right_env,
                depth,
            )
        } else {
            prefix == other_prefix && self.unify_within(operand, left_env, other_operand, right_env, depth)
        };
        if first_steps_unify && (takes_all(rest) || takes_all(other_rest)) {
            // As in Jason, the rest of a body is quoted, though the whole body of a plan is not.
            let quoted =
                |rest: &Term| if takes_all(rest) { rest.parts()[0].clone() } else { rest.clone().braced() };
            return self.unify_made(quoted(rest), left_env, quoted(other_rest), right_env, depth);
        }
        first_steps_unify && self.unify_within(rest, left_env, other_rest, right_env, depth)
    }

    /// Each of `wanted` takes the first of `given` that unifies with it, and a tail takes what is left.
    pub(super) fn unify_annots(&mut self, wanted: Annotations, given: Annotations, depth: u32) -> bool {
        let mut taken = SmallVec::<[usize; 4]>::new();
        let mut missing = Vec::new();
        for annot in wanted.items {
            let place = (0..given.items.len()).filter(|place| !taken.contains(place)).find(|&place| {
                let trail = self.stacks.trail.len();
                let unified = self.unify_within(annot, wanted.env, &given.items[place], given.env, depth);
                if !unified {
                    self.undo(trail);
                }
                unified
            });
            match place {
                Some(place) => taken.push(place),
                None if given.tail.is_some() => missing.push(annot.clone()),
                None => return false,
            }
        }
        if let Some(tail) = given.tail.filter(|_| !missing.is_empty()) {
            return self.unify_made(Term::list(missing), wanted.env, tail.clone(), given.env, depth);
        }
        wanted.tail.is_none_or(|tail| {
            let left_over = given.items.iter().enumerate().filter(|(place, _)| !taken.contains(place));
            self.unify_made(
                tail.clone(),
                wanted.env,
                Term::list(left_over.map(|(_, annot)| annot.clone())),
                given.env,
                depth,
            )
        })
    }
}
