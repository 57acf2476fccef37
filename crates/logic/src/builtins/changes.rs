//! Adding and removing facts, for bodies that run at once. Such facts are ground, and get no source.
//!
//! The arguments are the fact, then perhaps its predicate's number, then perhaps a variable to be told
//! whether anything changed.

use mopsus_syntax::TriggerKind;

use super::{Argument, Fault, Outcome};
use crate::{Annots, Bindings, Call, Literal, News, Pred, RowId, Store, Term};

/// What a fact and its entry in the journal count for against the memory limit.
const CHANGE_BYTES: usize = 50;

pub fn add_first(call: &mut Call, args: &[Term]) -> Outcome {
    add(call, args, false)
}

pub fn add_last(call: &mut Call, args: &[Term]) -> Outcome {
    add(call, args, true)
}

fn pred_of(call: &Call, args: &[Term]) -> Pred {
    let numbered = args.get(1).and_then(Term::as_number).map(|number| Pred(number as u32));
    numbered.unwrap_or_else(|| call.memory.store.predicates.find(&args[0]))
}

fn tell(call: &mut Call, args: &[Term], has_changed: bool) -> Outcome {
    args.get(2).map_or(Ok(true), |changed| call.give(changed, Term::truth(has_changed)))
}

fn add(call: &mut Call, args: &[Term], at_end: bool) -> Outcome {
    let fact = &args[0];
    if fact.is_open() || !fact.is_literal() {
        return Err(Fault::expected("a fact with no unbound variable", fact));
    }
    call.reserve(call.memory.store.journal().len() * CHANGE_BYTES)?;
    let mut literal =
        Literal { pred: pred_of(call, args), term: fact.bare().clone(), annots: Annots::of(fact) };
    // Among beliefs, a source is what keeps a fact when a concept of the same name goes.
    if call
        .memory
        .store
        .concepts()
        .is_some_and(|concepts| concepts.has_mark() && concepts.defines(literal.pred))
    {
        literal.annots = literal.annots.or_own_source();
    }
    let has_changed = call.memory.store.add(&mut literal, at_end);
    tell(call, args, has_changed)
}

/// Removes the first fact that unifies, if there is one.
pub fn remove(call: &mut Call, args: &[Term]) -> Outcome {
    let (pattern, pred) = (&args[0], pred_of(call, args));
    let (bindings, memory) = call.split();
    let mut facts = memory.store.matching(pred, pattern.args()).filter(|(_, row)| row.rule.is_none());
    let is_plain = !pattern.is_open() && pattern.depth() <= 1;
    let found = facts
        .find(|(_, row)| {
            is_plain && row.term == *pattern || bindings.matches_row(pattern.bare(), pattern.annots(), row)
        })
        .map(|(id, _)| id);
    drop(facts);
    let has_changed = found.map(|id| memory.store.remove(id)).is_some();
    tell(call, args, has_changed)
}

/// Each change to the concepts since the last call, as `[Kind | Instance]` with the index of its kind of trigger.
pub(crate) fn each_news(call: &mut Call, args: &[Term]) -> Outcome {
    let News { removed, added, .. } = call.memory.store.take_news(|_| true);
    let events = |kind: TriggerKind, instances: Vec<Literal>| {
        instances.into_iter().map(move |instance| Term::cons(Term::count(kind.index()), instance.to_term()))
    };
    call.each(
        &args[0],
        Term::list(events(TriggerKind::FORGET, removed).chain(events(TriggerKind::BELIEVE, added))),
    )
}

/// Every fact that unifies with `pattern`, for `.abolish`. It binds nothing.
pub fn facts_like(pattern: &Term, store: &Store, bindings: &mut Bindings) -> Result<Vec<RowId>, Box<Fault>> {
    let facts = store.candidates(pattern.need_pattern()?).filter(|(_, row)| row.to_rule().is_none());
    let like = facts.filter(|(_, row)| {
        bindings.tentatively(|trial| trial.matches_row(pattern.bare(), pattern.annots(), row))
    });
    Ok(like.map(|(id, _)| id).collect())
}
