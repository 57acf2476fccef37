//! A watched agent tells of each choice, step and cycle.

use mopsus_logic::{Term, atom};
use mopsus_syntax::Span;

use super::{Alternative, PlanInProgress, plain};
use crate::bdi::{Event, Intention, Occasion, Plan, Turn};
use crate::{Agent, AgentId, Effect, Rest};

/// Whom to watch, and how closely.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Watch {
    /// All, if there is none.
    pub agent: Option<AgentId>,
    /// Each is tested on one agent's beliefs, after each of its cycles.
    pub conditions: Vec<(AgentId, Term)>,
    /// The times of the cycles to tell of in full, which is dear.
    pub close_ups: Vec<u64>,
}

#[derive(Clone, Debug)]
pub struct Glimpse {
    /// Of the cycle that it belongs to, in microseconds.
    pub time: u64,
    pub sight: Sight,
}

/// The lists and the agent are there only in a close-up.
#[derive(Clone, Debug)]
pub enum Sight {
    /// A plan has been chosen for an event, and is to be the frame at `depth`. The label is nil if a goal has no plan.
    Adoption {
        intention: u32,
        depth: usize,
        trigger: Term,
        label: Term,
        span: Span,
        alternatives: Vec<Alternative>,
    },
    /// A mind without goals takes an option.
    Choice { subject: Term, alternatives: Vec<Alternative> },
    /// This step comes next.
    Step { intention: u32, depth: usize, is_of_policy: bool, span: Span, frames: Vec<PlanInProgress> },
    /// One of [`Watch::conditions`] has been tested.
    Test { condition: usize, holds: bool },
    /// The cycle is over.
    Cycle(Option<Box<Agent>>),
}

impl Watch {
    pub fn covers(&self, agent: AgentId) -> bool {
        self.agent.is_none_or(|watched| watched == agent)
    }
}

impl Turn<'_> {
    fn is_close_up(&self) -> bool {
        self.society.watch(self.mind.id).is_some_and(|watch| watch.close_ups.contains(&self.memory.now))
    }

    fn tell(&mut self, sight: Sight) {
        self.emit(Effect::Glimpse(Box::new(Glimpse { time: self.memory.now, sight })));
    }

    /// Before a step and after a cycle, so that it shows which of the two made a condition hold.
    fn tell_of_conditions(&mut self) {
        let (id, society) = (self.mind.id, self.society);
        let conditions = society.watch(id).into_iter().flat_map(|watch| watch.conditions.iter().enumerate());
        let mut own = conditions.filter(|(_, (agent, _))| *agent == id).peekable();
        if own.peek().is_some() && self.desk.tested.replace(self.memory.digest()) != self.desk.tested {
            for (condition, (_, term)) in own {
                let holds =
                    self.on_copy(|copy| copy.ask(Span::default(), |asker| asker.solution(term))).is_some();
                self.tell(Sight::Test { condition, holds });
            }
        }
    }

    fn tell_of_cycle(&mut self) {
        self.tell_of_conditions();
        let agent =
            self.is_close_up().then(|| Agent { memory: self.memory.clone(), mind: self.mind.clone() });
        self.tell(Sight::Cycle(agent.map(Box::new)));
    }

    #[cold]
    pub(in crate::bdi) fn run_watched(self, cycles: u32, cycle: fn(&mut Self, &mut usize) -> bool) -> Rest {
        self.desk.tested = None;
        self.run_cycles(cycles, |turn, requeued| {
            let happened = cycle(turn, requeued);
            if happened {
                turn.tell_of_cycle();
            }
            happened
        })
    }

    #[cold]
    pub(in crate::bdi) fn tell_of_step(&mut self, intention: &Intention) {
        self.tell_of_conditions();
        let frames = if self.is_close_up() {
            self.on_copy(|copy| copy.plans_in_progress(intention))
        } else {
            Vec::new()
        };
        let (depth, is_of_policy) = (intention.frames.len() - 1, intention.is_of_policy());
        self.tell(Sight::Step {
            intention: intention.id,
            depth,
            is_of_policy,
            span: intention.span(),
            frames,
        });
    }

    #[cold]
    pub(in crate::bdi) fn tell_of_adoption(
        &mut self,
        plan: &Plan,
        intention: &Intention,
        occasion: Occasion,
        is_last_call: bool,
    ) {
        if plan.is_built_in() || plan.is_of_behaviour() {
            return;
        }
        let alternatives = match self.is_close_up() {
            true => self.on_copy(|copy| copy.other_plans(Some(plan), intention, occasion)),
            false => Vec::new(),
        };
        self.tell(Sight::Adoption {
            intention: intention.id,
            depth: intention.frames.len() - usize::from(is_last_call),
            trigger: plain(occasion.heading.kind, &occasion.literal()),
            label: plan.label().clone(),
            span: plan.trigger_span(),
            alternatives,
        });
    }

    #[cold]
    pub(in crate::bdi) fn tell_of_impasse(&mut self, event: &Event) {
        let (mut slots, nobody) = (Vec::new(), Intention::default());
        let (heading, intention) =
            (&event.trigger.clone().lay_out(&mut slots), event.intention.as_deref().unwrap_or(&nobody));
        let explain =
            |copy: &mut Turn| copy.other_plans(None, intention, Occasion { heading, slots: &slots });
        let alternatives = if self.is_close_up() { self.on_copy(explain) } else { Vec::new() };
        let (trigger, depth) =
            (plain(heading.kind, &event.trigger.literal.to_term()), intention.frames.len());
        self.tell(Sight::Adoption {
            intention: intention.id,
            depth,
            trigger,
            label: Term::nil(),
            span: intention.span(),
            alternatives,
        });
    }

    /// The mind is about to take its option at `place`.
    #[cold]
    pub(crate) fn tell_of_choice(&mut self, place: usize) {
        let subject = self.mind.policy().subject_at(place).clone();
        if subject.namespace() == atom!("mopsus") {
            // Of the behaviours in AGENT0's loop, only the one that keeps a commitment has an argument.
            let Some(action) = subject.args().first() else { return };
            let reason = (Span::default(), "it is a commitment, and has come due".into());
            let alternatives = vec![Alternative::of(action, super::Verdict::Chosen, reason)];
            return self.tell(Sight::Choice { subject: action.clone(), alternatives });
        }
        let alternatives =
            if self.is_close_up() { self.on_copy(|copy| copy.other_options(place)) } else { Vec::new() };
        self.tell(Sight::Choice { subject, alternatives });
    }
}
