//! Bounds on what one run may use. They count work and data, so every machine meets them alike.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Calls in one query.
    pub steps: u64,
    /// Rule calls in progress in one query, or goals in one intention.
    pub depth: u32,
    /// Nesting of one term. It must be below `u16::MAX`.
    pub term_depth: u16,
    /// Megabytes, by a fixed estimate, in any one value or query, and in all beliefs and goals together.
    pub memory: u32,
    /// Unread messages of one agent.
    pub mailbox: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { steps: 300_000_000, depth: 5_000_000, term_depth: 50_000, memory: 2_000, mailbox: 5_000_000 }
    }
}

/// A limit that was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exceeded {
    /// What the bound counts, as in "more than 10 *steps in one query*".
    pub what: &'static str,
    pub bound: u64,
    /// The command-line flag that sets it.
    pub flag: &'static str,
}

impl Limits {
    pub fn memory_bytes(&self) -> usize {
        self.memory as usize * 1_000_000
    }

    pub(crate) fn too_many_steps(&self) -> Exceeded {
        Exceeded { what: "steps in one query", bound: self.steps, flag: "--max-steps" }
    }

    pub fn too_deep(&self) -> Exceeded {
        Exceeded { what: "nested calls of rules or goals", bound: self.depth.into(), flag: "--max-depth" }
    }

    pub(crate) fn term_too_deep(&self) -> Exceeded {
        Exceeded { what: "levels in one term", bound: self.term_depth.into(), flag: "--max-term-depth" }
    }

    pub fn too_much_mail(&self) -> Exceeded {
        Exceeded { what: "unread messages for one agent", bound: self.mailbox.into(), flag: "--max-mailbox" }
    }

    pub fn too_large(&self) -> Exceeded {
        Exceeded { what: "MB of memory", bound: self.memory.into(), flag: "--max-memory" }
    }
}
