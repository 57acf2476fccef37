//! An agent, as the run sees it.

use mopsus_logic::builtins::Fault;
use mopsus_logic::{Annots, Asker, Limits, Literal, Machine, Measure, Memory, Random, Store, Term};
use mopsus_syntax::TriggerKind;

use crate::actions::Scope;
use crate::bdi::{Desk, Event, Mind, Trigger, Turn};
use crate::{AgentId, Effect, Message, Society, Ticket};

/// All of one agent's state. A clone is an independent fork, which shares what neither changes.
#[derive(Clone, Debug)]
pub struct Agent {
    pub(crate) memory: Memory,
    pub(crate) mind: Mind,
}

/// The options of a project file that bear on reasoning.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// `intBels`: a plan's own belief changes run their plans as subgoals.
    pub same_focus: bool,
    /// `tro`: a last call of the same goal replaces its frame.
    pub tail_calls: bool,
    pub unhandled: Unhandled,
}

impl Default for Settings {
    fn default() -> Self {
        Settings { same_focus: true, tail_calls: true, unhandled: Unhandled::Discard }
    }
}

/// `events`: what becomes of an event from outside that no plan applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unhandled {
    Discard,
    Requeue,
}

/// How an agent stands when its turn ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    /// It has more to do.
    Awake,
    /// It has nothing to do until mail comes, or its alarm goes off.
    Asleep,
}

/// The scratch space of one thread, which any number of agents take their turns in.
pub struct Worker {
    pub(crate) machine: Machine,
    pub(crate) desk: Desk,
}

impl Worker {
    /// `epoch` is when the run began, in milliseconds since 1970.
    pub fn new(limits: Limits, epoch: i64) -> Worker {
        Worker { machine: Machine::new(limits, epoch), desk: Desk::default() }
    }

    pub fn machine(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// What the turns so far have done, in order, each with who did it.
    pub fn effects(&mut self) -> &mut Vec<(AgentId, Effect)> {
        &mut self.desk.effects
    }
}

impl Agent {
    pub fn name(&self) -> &Term {
        &self.mind.source.args()[0]
    }

    pub fn beliefs(&self) -> &Store {
        &self.memory.store
    }

    /// Gives it its identity in a run, and with that its random stream.
    pub(crate) fn christen(&mut self, id: AgentId, name: Term, seed: u64) {
        let is_constant = !name.is_counted();
        let source = Term::source(name);
        (self.mind.id, self.mind.source) = (id, if is_constant { source.immortal() } else { source });
        self.memory.random = Random::new(seed, id.into());
    }

    /// A copy under another name, without the intention that asked for it.
    pub fn twin(&self, id: AgentId, name: Term, seed: u64, asker: Ticket) -> Agent {
        let mut twin = self.clone();
        twin.christen(id, name, seed);
        twin.forget_percepts(|_| true);
        asker.0.into_iter().for_each(|intention| drop(twin.mind.agenda.unpark(intention)));
        twin
    }

    /// Reasons from time `now`, for at most `cycles` cycles of a microsecond each.
    #[inline]
    pub fn take_turn(&mut self, now: u64, cycles: u32, worker: &mut Worker, society: &dyn Society) -> Rest {
        self.memory.now = now;
        society.board().into_iter().for_each(|board| self.read_board(board));
        let is_imagined = society.is_imagined();
        if is_imagined {
            self.memory.random = Random::LIKELIEST;
        }
        let Worker { machine, desk } = worker;
        let rest =
            Turn { memory: &mut self.memory, mind: &mut self.mind, machine, desk, society }.run(cycles);
        // The machine lets go of the turn's terms, or the count of memory would depend on which worker ran it.
        machine.session(&[]);
        if is_imagined && self.memory.random != Random::LIKELIEST {
            desk.effects.push((self.mind.id, Effect::Guess));
        }
        if std::mem::take(&mut self.mind.has_lost_percept) {
            desk.effects.push((self.mind.id, Effect::LostPercept));
        }
        rest
    }

    pub fn measures(&self) -> &'static [Measure] {
        &self.mind.library.declared.measures
    }

    /// Puts queries to a copy of the agent, so whatever they do leaves no trace.
    pub fn read<R>(
        &self,
        machine: &mut Machine,
        society: &dyn Society,
        reading: impl FnOnce(&mut Asker) -> R,
    ) -> R {
        let (mut copy, mut desk) = (self.clone(), Desk::default());
        society.board().into_iter().for_each(|board| copy.read_board(board));
        let mut scope =
            Scope { mind: &mut copy.mind, desk: &mut desk, society, intention: None, event: None };
        let mut asker = Asker { machine, memory: &mut copy.memory, host: &mut scope };
        let was_real = std::mem::replace(&mut asker.machine.is_real, false);
        asker.settle();
        let result = reading(&mut asker);
        machine.is_real = was_real;
        result
    }

    /// The time at which its last turn ended, in microseconds.
    pub fn clock(&self) -> u64 {
        self.memory.now
    }

    /// When it next has something to do, if no mail comes.
    #[inline]
    pub fn alarm(&self) -> Option<u64> {
        self.mind.agenda.next_alarm()
    }

    /// Gives the number of messages now unread.
    #[inline]
    pub fn receive(&mut self, message: Message) -> usize {
        self.mind.mailbox.push_back(message);
        self.mind.mailbox.len()
    }

    /// Believes a ground literal from `source` at once, in the place of its opposite.
    pub fn hear(&mut self, fact: &Term, source: Term) {
        let store = &mut self.memory.store;
        let opposite = Literal::new(&crate::knowledge::opposite(fact), &store.predicates);
        if let Some(row) = store.find(&opposite).and_then(|id| store.abolish(id)) {
            self.mind.announce(TriggerKind::FORGET, Literal { annots: row.annots, ..opposite });
        }
        self.believe(&fact.annotated([Term::source(source)]));
    }

    /// Adds a ground belief at once.
    pub fn believe(&mut self, fact: &Term) {
        let mut belief = Literal::new(fact, &self.memory.store.predicates);
        belief.annots = belief.annots.or_own_source();
        if self.memory.store.add(&mut belief, false) {
            self.mind.announce(TriggerKind::BELIEVE, belief);
        }
    }

    /// Removes at once the beliefs that match a portable pattern, and gives how many there were.
    pub fn abolish(&mut self, pattern: &Term, machine: &mut Machine) -> usize {
        let store = &mut self.memory.store;
        let is_meant = |row: &mopsus_logic::Row| row.rule.is_none() && row.annots.includes(pattern.annots());
        let found = store
            .candidates(pattern)
            .filter(|(_, row)| is_meant(row) && machine.unifiable(pattern.bare(), &row.term));
        let found = Vec::from_iter(found.map(|(id, _)| id));
        let removed =
            Vec::from_iter(found.into_iter().filter_map(|id| Some((id.pred(), store.abolish(id)?))));
        for (pred, row) in &removed {
            self.mind.note_removal(&row.annots);
            self.mind.announce(
                TriggerKind::FORGET,
                Literal { pred: *pred, term: row.term.clone(), annots: row.annots.clone() },
            );
        }
        removed.len()
    }

    /// Ends a request with its result, or with why it failed.
    pub fn answer(&mut self, ticket: Ticket, outcome: Result<Term, Box<Fault>>) {
        ticket.0.into_iter().for_each(|intention| self.mind.agenda.serve(intention, outcome.clone()));
    }

    /// Raises `+jag_shutting_down(Milliseconds)`.
    pub fn warn_of_end(&mut self, milliseconds: u64) {
        let term =
            Term::structure(mopsus_logic::atom!("jag_shutting_down"), [Term::number(milliseconds as f64)]);
        let literal = Literal { pred: self.memory.store.predicates.find(&term), term, annots: Annots::None };
        self.mind.post(Event::external(Trigger::new(TriggerKind::BELIEVE, literal)));
    }

    /// How many beliefs, events, intentions, alarms and messages it holds, for the estimate of memory.
    #[inline]
    pub fn weight(&self) -> usize {
        // The rows of the board are the world's.
        let shared = self.mind.board.as_ref().map_or(0, |board| board.len());
        self.memory.store.len().saturating_sub(shared) + self.mind.agenda.weight() + self.mind.mailbox.len()
    }

    /// Where it was last seen working, for a message about a limit.
    pub fn whereabouts(&self) -> mopsus_syntax::Span {
        self.mind.agenda.intentions().next().map(|(intention, _)| intention.span()).unwrap_or_default()
    }
}
