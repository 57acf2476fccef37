//! The inspector. A [`Session`] is a run that can be moved to and fro and asked about, by lines of one console. The
//! page and the terminal are two faces of it.
//!
//! The run itself records next to nothing. Whatever is asked about its past is found by running a kept fork again,
//! with one agent watched, so looking cannot change what happens.

mod breakpoints;
mod command;
mod cycles;
mod futures;
mod journal;
mod mind;
mod picture;
mod scribe;
mod series;
mod server;
mod session;
mod sources;
mod text;
mod timeline;
mod view;
mod why;

pub use picture::Picture;
pub use server::Server;
pub use session::{Reply, Session};
pub use timeline::{Patience, Witness};
