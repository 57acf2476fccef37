//! One agent: its program, its state and its reasoning cycle.
//!
//! An [`Agent`] is plain data, and its turn touches nothing else. It reads the rest of the run through
//! a [`Society`], and whatever it does to it comes out as [`Effect`]s. This crate knows nothing of IO.

mod actions;
mod agent;
mod bdi;
mod commitments;
mod deduction;
mod intentions;
pub mod knowledge;
mod layers;
mod lookahead;
mod message;
mod outside;
mod perceiving;
mod policy;
mod program;
mod queue;
mod skills;
mod subsumption;
mod temporal;

pub use actions::catalog;
pub use agent::{Agent, Rest, Settings, Unhandled, Worker};
pub use bdi::foresight::{Dilemma, Outlook, Question, Ranked, Standpoint, Strategy};
pub use bdi::inspection::{
    Alternative, Glimpse, Panel, PlanInProgress, Portrait, Pursuit, Recipe, Sight, Verdict, Watch,
};
pub use message::Message;
pub use outside::{AgentId, Decision, Effect, Request, Society, Ticket};
pub use program::{Blueprint, Launch, Program};
pub use skills::Weights;
