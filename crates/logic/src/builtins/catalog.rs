//! The internal actions that a program can call, by name.

use mopsus_syntax::closest;

use super::{Extension, Extensions, FUNCTIONS, Family, Fault, Inline, Pure, Reliance, Usage};
use super::{chance, collections, lists, output, queries, strings, terms, time};

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Pure(Pure),
    /// The [`crate::Host`] runs it.
    Host(u32),
    Extension(&'static Extension),
}

#[derive(Clone, Copy, Debug)]
pub enum Means {
    Call(Callee),
    Inline(Inline),
    /// Its solutions are facts that the host keeps in the store, under the action's name.
    Stored,
}

#[derive(Clone, Copy, Debug)]
pub struct Action {
    pub family: &'static str,
    pub usage: &'static Usage,
    pub doc: &'static str,
    pub example: (&'static str, &'static str),
    pub means: Means,
}

impl Action {
    pub(crate) fn reliance(&self) -> Reliance {
        self.usage.reliance.unwrap_or(match self.means {
            Means::Stored => Reliance::OwnRows,
            Means::Call(Callee::Host(_)) => Reliance::More,
            _ => Reliance::Arguments,
        })
    }
}

#[derive(Debug)]
pub struct Catalog {
    actions: Vec<Action>,
    /// What to say of actions that only another host has.
    pub hints: &'static [(&'static [&'static str], &'static str)],
}

/// A call that fits no action.
pub(crate) struct Mismatch {
    pub fault: Box<Fault>,
    pub hint: Option<String>,
}

impl Catalog {
    /// The actions of pure logic.
    pub fn pure() -> Catalog {
        let mut catalog = Catalog { actions: Vec::with_capacity(200), hints: &[] };
        catalog.add(&queries::AGGREGATES, |&inline| Means::Inline(inline));
        let families = [
            &queries::BELIEFS,
            &output::OUTPUT,
            &lists::LISTS,
            &strings::STRINGS,
            &terms::TERMS,
            &collections::COLLECTIONS,
            &chance::CHANCE,
            &time::TIME,
        ];
        for family in families {
            catalog.add(family, |&run| Means::Call(Callee::Pure(run)));
        }
        catalog
    }

    pub fn add<Run>(&mut self, family: &'static Family<Run>, mut means: impl FnMut(&Run) -> Means) {
        self.actions.extend(family.builtins.iter().map(|builtin| Action {
            family: family.title,
            usage: &builtin.usage,
            doc: builtin.doc,
            example: builtin.example,
            means: means(&builtin.run),
        }));
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub(crate) fn find(&self, name: &str, arity: usize, extensions: Extensions) -> Result<Action, Mismatch> {
        let name = name.strip_prefix("jason.stdlib").unwrap_or(name);
        let actions = || extensions.actions().chain(self.actions.iter().copied());
        let found = actions().find(|action| action.usage.name == name && action.usage.accepts(arity));
        found.ok_or_else(|| self.mismatch(name, arity, &actions().collect::<Vec<_>>()))
    }

    pub(crate) fn reliance(&self, name: &str, arity: usize, extensions: Extensions) -> Reliance {
        self.find(name, arity, extensions).map_or(Reliance::Arguments, |action| action.reliance())
    }

    fn mismatch(&self, name: &str, arity: usize, actions: &[Action]) -> Mismatch {
        let usages = || {
            actions.iter().map(|action| action.usage).chain(FUNCTIONS.iter().map(|function| &function.usage))
        };
        let forms: Vec<String> =
            usages().filter(|usage| usage.name == name).map(|usage| format!("`{}`", usage.text)).collect();
        if FUNCTIONS.iter().any(|function| function.usage.name == name && function.usage.accepts(arity)) {
            let fault = Fault::new(
                "action_failed",
                format!("`{name}` with {} is a function, not an action", arguments(arity)),
            );
            return Mismatch { fault, hint: Some(format!("use its value, as in `X = {name}(...)`")) };
        }
        if !forms.is_empty() {
            let fault = Fault::wrong(format!("`{name}` does not take {}", arguments(arity)));
            return Mismatch { fault, hint: Some(format!("it is called as {}", forms.join(" or "))) };
        }
        let known =
            self.hints.iter().find(|(names, _)| names.contains(&name)).map(|(_, hint)| hint.to_string());
        let hint = match closest(name, usages().map(|usage| usage.name)) {
            _ if known.is_some() => known,
            Some(meant) => Some(format!("did you mean `{meant}`?")),
            None if name.starts_with('.') => None,
            None => Some(
                "Mopsus does not run internal actions written in Java; write it as a rule or a plan"
                    .to_owned(),
            ),
        };
        Mismatch { fault: Fault::new("action_failed", format!("there is no internal action `{name}`")), hint }
    }
}

fn arguments(count: usize) -> String {
    format!("{count} argument{}", if count == 1 { "" } else { "s" })
}
