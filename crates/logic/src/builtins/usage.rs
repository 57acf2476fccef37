//! How a built-in is called, read at compile time from the way the reference shows it.

#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub text: &'static str,
    pub name: &'static str,
    fewest: usize,
    most: usize,
    /// It may not be part of a condition.
    pub is_step_only: bool,
    /// It gets one more argument: a list of `[name, value]` for each variable of its clause.
    pub sees_variables: bool,
    /// Without one, a pure action relies on its arguments, and a host's on more than the facts.
    pub(crate) reliance: Option<Reliance>,
}

/// What the outcome of an action depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reliance {
    Arguments,
    /// All the solutions of the argument at this place.
    Condition(usize),
    /// The facts that match its first argument.
    Fact,
    /// The facts under its own name.
    OwnRows,
    AnyFacts,
    /// Such as the time, chance or the agent's goals.
    More,
}

impl Usage {
    /// `text` is like `.name(Needed, Optional?, AnyNumber...)`.
    pub const fn of(text: &'static str) -> Usage {
        let bytes = text.as_bytes();
        let (mut name_end, mut fewest, mut most) = (bytes.len(), 0, 0usize);
        let mut at = 1;
        while at < bytes.len() {
            match (bytes[at - 1], bytes[at]) {
                (_, b'(') => name_end = at,
                (b'.', b',' | b')') => most = usize::MAX,
                (b'?', b',' | b')') => most = most.saturating_add(1),
                (_, b',' | b')') => (fewest, most) = (fewest + 1, most.saturating_add(1)),
                _ => {}
            }
            at += 1;
        }
        Usage {
            text,
            name: text.split_at(name_end).0,
            fewest,
            most,
            is_step_only: false,
            sees_variables: false,
            reliance: None,
        }
    }

    pub const fn step_only(self) -> Usage {
        Usage { is_step_only: true, ..self }
    }

    pub const fn seeing_variables(self) -> Usage {
        Usage { sees_variables: true, ..self }
    }

    pub const fn relying_on(self, reliance: Reliance) -> Usage {
        Usage { reliance: Some(reliance), ..self }
    }

    pub fn accepts(&self, arity: usize) -> bool {
        (self.fewest..=self.most).contains(&arity)
    }
}
