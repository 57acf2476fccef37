//! The one logic under everything: terms, the fact store, the compiler and the machine.
//!
//! Text becomes [`Term`]s through a [`Reader`]. A [`Compiler`] turns terms into [`Query`]s and
//! [`Rule`]s, and a [`Machine`] runs those against a [`Memory`]. This crate knows nothing of agents,
//! worlds or IO: whoever does is the machine's [`Host`].

mod board;
pub mod builtins;
mod collection;
mod compile;
mod concept;
mod digest;
mod limits;
mod machine;
mod measure;
mod memory;
mod paged;
mod random;
mod reader;
pub mod reading;
mod shared;
mod store;
mod term;

pub use board::{Board, Difference};
pub use compile::{Compiler, Head, Inquiries, Inquiry, Operand, Query, Rule, Statement, reacting};
pub use concept::{Concepts, News};
pub use digest::Digest;
pub use limits::{Exceeded, Limits};
pub use machine::{Asker, Bindings, Blame, Call, Host, Machine, Notice, Session, Slots, Solutions, Unsure};
pub use measure::{Measure, Measures};
pub use memory::{Mark, Memory, Verbosity};
pub use paged::Paged;
pub use random::Random;
pub use reader::Reader;
pub use shared::{Shared, unshare};
pub use store::{
    Annots, Chain, Change, END, Link, Literal, Lookup, Pred, Predicates, Row, RowId, Spot, Store, Tiles,
    Tiling,
};
pub use term::{Kind, PlanParts, Term, Variable, own_source, percept_source, term_balance};

/// A hash map whose clone costs little, because nodes are shared until one is written to.
pub type SharedMap<K, V> =
    imbl::GenericHashMap<K, V, rustc_hash::FxBuildHasher, imbl::shared_ptr::DefaultSharedPtr>;
