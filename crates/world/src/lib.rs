//! Worlds: facts, and the actions, events and percepts that are declared over them.
//!
//! A file compiles to [`Laws`], from which any number of [`World`]s start. A world is plain data, and knows
//! an agent only by its number and its name. Whatever it does outside itself comes out as [`Happening`]s.
//! This crate knows nothing of minds or IO.

mod action;
mod builtins;
mod environment;
mod event;
mod imagining;
mod laws;
mod lint;
mod percept;
mod reach;
mod scene;
mod space;
mod stage;
mod start;
mod world;

pub use action::Doer;
pub use builtins::{catalog, own_builtins};
pub use environment::{Environment, Surroundings};
pub use imagining::Certainty;
pub use laws::Laws;
pub use percept::{Look, Viewer};
pub use space::{Site, Survey};
pub use stage::relay;
pub use world::{Happening, Prospect, World};
