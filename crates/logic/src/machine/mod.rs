//! The machine that builds terms, unifies them and proves conditions.
//!
//! It is scratch space: a worker has one, and lends it out for one [`Session`] at a time.
//!
//! Its stacks hold [`Word`]s, which borrow terms without counting. Invariant: every word on them is
//! owned by something that the session borrows, or by `kept`. Whatever the machine makes, or binds
//! from the store, goes on `kept`, which backtracking trims along with the bindings. Running code is
//! kept alive in the same way by `code`.

mod arithmetic;
mod asker;
mod bindings;
mod build;
mod call;
mod choice;
mod deferred;
mod direct;
mod gather;
mod nesting;
mod rows;
mod run;
mod session;
mod solutions;
mod unify;

use std::any::Any;
use std::sync::Arc;

pub use asker::Asker;
pub use bindings::Bindings;
pub use call::{Call, Host};
use choice::{Choice, Place};
pub use direct::Unsure;
pub use session::{Session, Slots};
pub use solutions::Solutions;

use mopsus_syntax::Span;

use crate::builtins::Fault;
use crate::term::Word;
use crate::{Exceeded, Limits, Lookup, Term, Variable};

/// Something for the host to pass on to the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A line of output, to go after the name of whoever printed it.
    Line(String),
    /// Output to go out as it is.
    Text(String),
    Log(String),
    /// Something went wrong, and the program goes on.
    Warning(String),
}

impl Notice {
    pub fn text(&self) -> &str {
        let (Notice::Line(text) | Notice::Text(text) | Notice::Log(text) | Notice::Warning(text)) = self;
        text
    }
}

/// The step at which a body that runs at once failed, and its fault if it had one.
#[derive(Debug, Default)]
pub struct Blame {
    pub span: Span,
    pub fault: Option<Box<Fault>>,
}

pub struct Machine {
    stacks: Stacks,
    copying: build::Copying,
    /// Bindings on their way back to a frame, and the size that it then needs.
    saved: Vec<(u32, Term)>,
    saved_size: u32,
    /// Steps until the limits are next checked, and steps granted so far in this query.
    fuel: u32,
    granted: u64,
    reads: u64,
    /// A query has read the clock or drawn a random number.
    is_fleeting: bool,
    fault: Option<Box<Fault>>,
    pub blame: Blame,
    /// Calls of the predicates with these [`crate::Pred::bit`]s are noted in `lookups`.
    pub watched: u64,
    pub lookups: Vec<Lookup>,
    pub limits: Limits,
    /// See [`Call::is_real`].
    pub is_real: bool,
    /// When the run began, in milliseconds since 1970.
    pub epoch: i64,
    pub notices: Vec<Notice>,
    /// Once set, queries fail and the run must end.
    pub exceeded: Option<Exceeded>,
    inner: Option<Box<Machine>>,
    /// How many machines this one is inside.
    nesting: u32,
    is_settling: bool,
    scratch: Option<Box<crate::concept::Scratch>>,
}

/// The state of one query.
#[derive(Clone, Debug, Default)]
struct Stacks {
    /// The value of each variable. The first `frame` came from the session's slots.
    cells: Vec<Option<Word>>,
    frame: u32,
    /// The cells bound, in order.
    trail: Vec<u32>,
    kept: Vec<Term>,
    code: Vec<Arc<dyn Any + Send + Sync>>,
    choices: Vec<Choice>,
    /// Where each rule in progress returns to.
    returns: Vec<Place>,
    bags: Vec<gather::Bag>,
    /// The store may change between solutions.
    is_live: bool,
}

impl Machine {
    pub fn new(limits: Limits, epoch: i64) -> Machine {
        Machine {
            stacks: Stacks::default(),
            copying: build::Copying::default(),
            saved: Vec::new(),
            saved_size: 0,
            fuel: 0,
            granted: 0,
            reads: 0,
            is_fleeting: false,
            fault: None,
            blame: Blame::default(),
            watched: 0,
            lookups: Vec::new(),
            limits,
            is_real: true,
            epoch,
            notices: Vec::new(),
            exceeded: None,
            inner: None,
            nesting: 0,
            is_settling: false,
            scratch: None,
        }
    }

    #[cold]
    pub fn exceed(&mut self, limit: Exceeded) {
        self.exceeded.get_or_insert(limit);
        self.fuel = 0;
    }

    /// Why the last internal action that was a step failed, if it said.
    pub fn take_fault(&mut self) -> Option<Box<Fault>> {
        self.fault.take()
    }

    /// Two portable terms have an instance in common.
    pub fn unifiable(&mut self, pattern: &Term, other: &Term) -> bool {
        let mut session = self.session(&[]);
        let pattern = session.import(pattern);
        session.matches(&pattern, other)
    }

    /// What queries have read since the last call: a summary as of [`Session::reads`], and whether they may
    /// come out otherwise with no change to the memory.
    pub fn take_reads(&mut self) -> (u64, bool) {
        (std::mem::take(&mut self.reads), std::mem::take(&mut self.is_fleeting))
    }

    /// Adds `count` unbound variables, and gives the index of the first.
    #[inline(always)]
    fn grow(&mut self, count: u32) -> u32 {
        let first = self.stacks.cells.len() as u32;
        for _ in 0..count {
            self.stacks.cells.push(None);
        }
        first
    }

    #[inline(always)]
    fn find(&self, cell: u32) -> (u32, Option<Word>) {
        find(&self.stacks.cells, cell)
    }

    /// The value of a variable of the clause whose slots start at `env`, or the variable that it comes to.
    #[inline(always)]
    fn lookup(&self, variable: Variable, env: u32) -> Word {
        let (cell, held) = self.find(variable.index + env);
        held.unwrap_or(Word::variable(variable.renumbered(cell)))
    }

    #[inline(always)]
    fn set(&mut self, cell: u32, value: Word) {
        self.stacks.cells[cell as usize] = Some(value);
        self.stacks.trail.push(cell);
    }

    /// Unbinds what was bound since the trail had this length.
    #[inline(always)]
    fn undo(&mut self, length: usize) {
        let Stacks { cells, trail, .. } = &mut self.stacks;
        for &cell in &trail[length..] {
            cells[cell as usize] = None;
        }
        trail.truncate(length);
    }

    #[inline(always)]
    fn keep(&mut self, term: Term) -> Word {
        let word = Word::of(&term);
        if term.is_counted() {
            self.stacks.kept.push(term);
        }
        word
    }
}

/// Follows a variable to the last cell of its chain, and gives that with what it holds.
#[inline(always)]
fn find(cells: &[Option<Word>], mut cell: u32) -> (u32, Option<Word>) {
    loop {
        let held = cells[cell as usize];
        match held.and_then(|held| held.as_variable()) {
            Some(next) => cell = next.index,
            None => return (cell, held),
        }
    }
}
