//! A query that pauses between solutions, as a `for` loop's does.

use std::sync::Arc;

use super::choice::Pc;
use super::{Host, Machine, Stacks};
use crate::term::Word;
use crate::{Memory, Query, Term};

/// It owns all that it refers to, so a clone is an independent fork. Give it the same memory each time,
/// or a fork of that.
#[derive(Clone, Debug)]
pub struct Solutions {
    stacks: Stacks,
    start: Option<Pc>,
    env: u32,
}

impl Solutions {
    pub fn new(query: &Arc<Query>, env: u32, frame: &[Option<Term>]) -> Solutions {
        let stacks = Stacks {
            cells: Word::of_slots(frame).to_vec(),
            frame: frame.len() as u32,
            kept: frame.iter().flatten().filter(|value| value.is_counted()).cloned().collect(),
            code: vec![query.clone()],
            is_live: true,
            ..Stacks::default()
        };
        Solutions { stacks, start: Some(Pc::start(query)), env }
    }

    /// Finds the next solution, and leaves it for [`Machine::commit`] to write to the frame as it first was.
    pub fn next(&mut self, machine: &mut Machine, memory: &mut Memory, host: &mut dyn Host) -> bool {
        std::mem::swap(&mut self.stacks, &mut machine.stacks);
        let solved = machine.run(self.start.take(), self.env, memory, host);
        if solved {
            machine.save();
        }
        std::mem::swap(&mut self.stacks, &mut machine.stacks);
        solved
    }
}
