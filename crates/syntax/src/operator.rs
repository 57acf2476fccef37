//! The language's operators, shared by syntax trees and terms.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Quotient,
    Remainder,
    Power,
    Negate,
}

impl Arithmetic {
    /// As printed between its operands.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract | Self::Negate => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Quotient => " div ",
            Self::Remainder => " mod ",
            Self::Power => "**",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Different,
    Unify,
    /// `=..`, which relates a literal to the list of its parts.
    Parts,
}

impl Relation {
    /// As printed between its operands.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => " < ",
            Self::AtMost => " <= ",
            Self::Greater => " > ",
            Self::AtLeast => " >= ",
            Self::Equal => " == ",
            Self::Different => " \\== ",
            Self::Unify => " = ",
            Self::Parts => " =.. ",
        }
    }
}

/// What stands before a step of a plan's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prefix {
    /// An action, an internal action, a constraint or a variable.
    None,
    Achieve,
    AchieveApart,
    Test,
    Add,
    AddApart,
    AddLast,
    Delete,
    DeleteApart,
    Replace,
}

impl Prefix {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Achieve => "!",
            Self::AchieveApart => "!!",
            Self::Test => "?",
            Self::Add => "+",
            Self::AddApart => "++",
            Self::AddLast => "+>",
            Self::Delete => "-",
            Self::DeleteApart => "--",
            Self::Replace => "-+",
        }
    }
}

/// The sign of a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Added,
    Removed,
    /// `^`: a goal's state changed.
    State,
}

/// What a trigger is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Belief,
    Goal,
    Test,
}

/// A [`Change`] of a [`Subject`], in one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TriggerKind(u8);

impl TriggerKind {
    pub const COUNT: usize = 9;
    pub const BELIEVE: Self = Self::new(Change::Added, Subject::Belief);
    pub const FORGET: Self = Self::new(Change::Removed, Subject::Belief);
    pub const ACHIEVE: Self = Self::new(Change::Added, Subject::Goal);
    pub const TEST: Self = Self::new(Change::Added, Subject::Test);

    pub const fn new(change: Change, subject: Subject) -> Self {
        Self(subject as u8 * 3 + change as u8)
    }

    pub fn change(self) -> Change {
        [Change::Added, Change::Removed, Change::State][self.index() % 3]
    }

    pub fn subject(self) -> Subject {
        [Subject::Belief, Subject::Goal, Subject::Test][self.index() / 3]
    }

    pub fn with(self, change: Change) -> Self {
        Self::new(change, self.subject())
    }

    /// It is about an achievement or test goal.
    #[inline]
    pub fn is_goal(self) -> bool {
        self.0 >= Self::ACHIEVE.0
    }

    /// It is `+!` or `+?`.
    #[inline]
    pub fn adopts_goal(self) -> bool {
        self == Self::ACHIEVE || self == Self::TEST
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn symbol(self) -> &'static str {
        ["+", "-", "^", "+!", "-!", "^!", "+?", "-?", "^?"][self.index()]
    }
}
