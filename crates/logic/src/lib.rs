//! The one logic under everything: terms, the fact store, the compiler and the machine.
//!
//! Text becomes [`Term`]s through a [`Reader`]. A [`Compiler`] turns terms into [`Query`]s and
//! [`Rule`]s, and a [`Machine`] runs those against a [`Memory`]. This crate knows nothing of agents,
//! worlds or IO: whoever does is the machine's [`Host`].

pub mod builtins;
mod collection;
mod compile;
mod limits;
mod machine;
mod memory;
mod paged;
mod random;
mod reader;
mod shared;
mod store;
mod term;

pub use compile::{Compiler, Head, Operand, Query, Rule};
pub use limits::{Exceeded, Limits};
pub use machine::{Bindings, Call, Host, Machine, Notice, Session, Slots, Solutions};
pub use memory::{Memory, Verbosity};
pub use paged::Paged;
pub use random::Random;
pub use reader::Reader;
pub use shared::Shared;
pub use store::{Annots, Literal, Pred, Predicates, Row, RowId, Store};
pub use term::{Kind, PlanParts, Term, Variable, own_source, term_balance};
