//! What an agent is told by its world: percepts, and how its actions ended.

use mopsus_logic::{Annots, Board, Difference, Term, percept_source};
use mopsus_syntax::TriggerKind;
use triomphe::Arc;

use crate::Agent;
use crate::bdi::{Alarm, Mind};

/// The head start that the plan for each waiting event has over an intention whose action has ended.
/// It is enough to adopt a goal that drops that intention.
pub(crate) const CYCLES_AN_EVENT: u64 = 2;

impl Mind {
    /// The agent itself is taking these annotations from a belief.
    #[inline(always)]
    pub fn note_removal(&mut self, annots: &Annots) {
        if self.board.is_some() {
            self.has_lost_percept |= annots.contains(percept_source());
        }
    }
}

impl Agent {
    /// Tells whether the agent now has anything to think about.
    pub fn perceive(&mut self, difference: &Difference) -> bool {
        self.memory.store.perceive(difference);
        self.announce_percepts(difference);
        !self.mind.agenda.events.is_empty()
            || self.mind.agenda.is_watched()
            || self.mind.library.uses.goal_conditions
            || !self.memory.store.is_settled()
    }

    fn announce_percepts(&mut self, Difference { removed, added }: &Difference) {
        for (kind, percepts) in [(TriggerKind::FORGET, removed), (TriggerKind::BELIEVE, added)] {
            for percept in percepts {
                if self.mind.would_notice(kind, self.memory.store.predicates.find(percept)) {
                    self.mind.announce(kind, self.memory.store.perceived(percept));
                }
            }
        }
    }

    /// A change to the beliefs of this name and arity could lead to something.
    pub fn would_notice(&self, percept: &Term) -> bool {
        let pred = self.memory.store.predicates.find(percept);
        notices(&self.mind, pred)
            || self.mind.agenda.is_watched()
            || self.memory.store.concepts().is_some_and(|concepts| concepts.follow(pred))
    }

    /// Catches up with what every agent perceives.
    #[inline]
    pub fn read_board(&mut self, board: &Arc<Board>) {
        if !self.mind.board.as_ref().is_some_and(|last| Arc::ptr_eq(last, board)) {
            self.catch_up(board);
        }
    }

    fn catch_up(&mut self, board: &Arc<Board>) {
        let last = self.mind.board.replace(board.clone());
        if !board.is_empty() || last.is_some() {
            let noticed =
                board.copy_to(&mut self.memory.store, last.as_deref().unwrap_or(&Board::default()), |pred| {
                    notices(&self.mind, pred)
                });
            self.announce_percepts(&noticed);
        }
    }

    /// As in Jason, a percept that the agent has removed comes back for as long as it is there to be perceived.
    pub fn perceive_again(&mut self, percepts: impl Iterator<Item = Term>) {
        let store = &self.memory.store;
        let added = percepts.filter(|percept| store.holding(&store.perceived(percept)).is_none()).collect();
        self.perceive(&Difference { removed: Vec::new(), added });
    }

    /// For a copy of an agent, which has to look for itself. It raises no events.
    pub fn forget_percepts(&mut self, is_forgotten: impl Fn(&Term) -> bool) {
        let (store, source) = (&mut self.memory.store, std::slice::from_ref(percept_source()));
        if self.mind.board.take().is_some() {
            let perceived = store
                .all_rows()
                .filter(|(_, row)| row.annots.includes(source) && is_forgotten(&row.term))
                .map(|(id, _)| id);
            perceived.collect::<Vec<_>>().into_iter().for_each(|id| drop(store.withdraw(id, source)));
        }
    }

    /// Ends an action at time `now`. The error says why it failed.
    pub fn end_action(&mut self, ticket: u64, outcome: Result<(), String>, now: u64) {
        let agenda = &mut self.mind.agenda;
        agenda.set_alarm(now + CYCLES_AN_EVENT * agenda.events.len() as u64, Alarm::Acted(ticket, outcome));
    }
}

pub(crate) fn notices(mind: &Mind, pred: mopsus_logic::Pred) -> bool {
    mind.library.uses.goal_conditions
        || mind.would_notice(TriggerKind::BELIEVE, pred)
        || mind.would_notice(TriggerKind::FORGET, pred)
}
