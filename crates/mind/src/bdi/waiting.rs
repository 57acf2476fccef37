//! Intentions that wait: what for, and how they go on.

use std::sync::Arc;

use mopsus_logic::{Compiler, Query, Term, atom};

use super::agenda::{AlarmKey, Watch};
use super::failure::Failure;
use super::{Intention, Trigger, Turn, scope};
use crate::catalog;
use crate::message::Performative;

/// Its terms are in the variables of the intention's top frame.
#[derive(Clone, Debug)]
pub(crate) struct Wait {
    pub awaited: Awaited,
    /// When to give up, in simulated microseconds.
    pub deadline: Option<u64>,
    pub alarm: Option<AlarmKey>,
    /// To unify with the milliseconds waited. With this, running out of time is no failure.
    pub elapsed: Option<Term>,
    since: u64,
}

#[derive(Clone, Debug)]
pub(crate) enum Awaited {
    /// This many milliseconds.
    Time(f64),
    /// A trigger that came as a string `binds` none of the frame's variables, and is portable.
    Event {
        trigger: Term,
        binds: bool,
    },
    /// It is compiled when the wait begins.
    Condition {
        formula: Term,
        query: Option<Arc<Query>>,
        reads: u64,
    },
    Answer(Question),
    /// The run's answer to a request, to unify with this.
    Service(Option<Term>),
    /// The outcome of the action with this serial number.
    Action(Term, u32),
    GoalCondition,
    /// The end of a deliberation, after which the same step is taken.
    Deliberation,
    /// Only `.resume`.
    Resumption,
    /// `.resume`, after which the wait's timeout takes effect.
    ResumptionToFail,
}

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub serial: u32,
    pub performative: Performative,
    pub pattern: Term,
    /// If a list of agents was asked: how many, and their portable answers so far.
    pub poll: Option<(usize, Vec<Term>)>,
}

/// The time some milliseconds after `now`.
pub(crate) fn after(now: u64, milliseconds: f64) -> u64 {
    now.saturating_add((milliseconds as u64).saturating_mul(1000)).min(u64::MAX / 2)
}

impl Wait {
    pub fn new(awaited: Awaited) -> Wait {
        Wait { awaited, deadline: None, alarm: None, elapsed: None, since: 0 }
    }

    pub fn until(self, deadline: u64) -> Wait {
        Wait { deadline: Some(deadline), ..self }
    }

    /// As in Jason, a negative timeout is none.
    pub fn with_timeout(self, now: u64, milliseconds: Option<f64>) -> Wait {
        Wait { deadline: milliseconds.filter(|&time| time > -1.0).map(|time| after(now, time)), ..self }
    }

    /// As `.suspended` and meta-events give it.
    pub fn reason(&self, intention: u32) -> Term {
        let waiting_for =
            |what: Term| Term::structure(atom!("wait"), [Term::number(intention.into())]).annotated([what]);
        match &self.awaited {
            Awaited::Time(time) => waiting_for(Term::structure(atom!("time"), [Term::number(time.trunc())])),
            Awaited::Event { trigger, .. } => waiting_for(trigger.parts()[0].clone()),
            Awaited::Condition { formula, .. } => waiting_for(formula.clone()),
            Awaited::Answer(_) | Awaited::Service(_) => atom!("waiting_ask").clone(),
            Awaited::Action(action, _) => Term::structure(atom!("action"), [action.clone()]),
            Awaited::Deliberation => atom!("deliberation").clone(),
            Awaited::GoalCondition => atom!("wait_goal_condition").clone(),
            Awaited::Resumption | Awaited::ResumptionToFail => atom!("suspend_ia").clone(),
        }
    }
}

impl Turn<'_> {
    pub(super) fn wait(&mut self, mut intention: Box<Intention>, mut wait: Wait) {
        if let Awaited::Condition { formula, query, reads } = &mut wait.awaited {
            let size = intention.top_slots().len() as u32;
            let mut compiler = Compiler::new(&mut self.memory.store.predicates, catalog(), size);
            let compiled = query.insert(Arc::new(compiler.condition(formula)));
            intention.slots.resize(intention.slots.len() + (compiler.slots() - size) as usize, None);
            match self.test_condition(&mut intention, compiled) {
                Ok(()) => {
                    if let Some(elapsed) = &wait.elapsed {
                        self.bind(&mut intention, elapsed, &Term::count(0));
                    }
                    intention.advance();
                    return self.proceed(intention);
                }
                Err(read) => *reads = read,
            }
        }
        if self.mind.library.uses.preemption && !matches!(wait.awaited, Awaited::Action(..)) {
            self.note_wait(&intention);
        }
        self.top_changed(&intention, "waiting", || Some(wait.reason(intention.id)));
        (wait.since, wait.alarm) =
            (self.memory.now, wait.deadline.map(|time| self.mind.agenda.alarm_key(time)));
        intention.wait = Some(Box::new(wait));
        self.mind.agenda.park(intention);
    }

    /// Keeps the bindings if it holds. If not, gives what it read.
    fn test_condition(&mut self, intention: &mut Intention, query: &Query) -> Result<(), u64> {
        let base = intention.top().base as usize;
        let mut session = self.machine.session(&intention.slots[base..]);
        let holds = session.solve(query, 0, self.memory, scope!(self, Some(&*intention), None));
        let reads = session.reads();
        if holds {
            session.save();
            self.machine.commit(&mut intention.slots, base);
        }
        self.relay(|| intention.span());
        if holds { Ok(()) } else { Err(reads) }
    }

    /// Unifies a term of the top frame with a portable one.
    pub(super) fn bind(&mut self, intention: &mut Intention, pattern: &Term, value: &Term) -> bool {
        let base = intention.top().base as usize;
        let mut session = self.machine.session(&intention.slots[base..]);
        let unified = session.matches(pattern, value);
        session.save();
        self.machine.commit(&mut intention.slots, base);
        unified
    }

    /// Wakes the intentions whose events have come or whose conditions now hold. Tells whether there were any.
    pub(super) fn check_watchers(&mut self) -> bool {
        let changes = self.memory.store.take_changes();
        let parked = self.mind.agenda.parked_mut();
        let may_be = |awaited: &Term, event: &Trigger| {
            awaited.as_trigger().is_none_or(|(kind, literal)| kind == event.kind && event.may_be(literal))
        };
        let is_concerned = |watch: &Watch| match watch {
            Watch::Events(awaited) => parked.unseen.iter().any(|event| may_be(awaited, event)),
            &Watch::Reads(reads) => reads & changes != 0 || reads == u64::MAX,
        };
        let mut concerned: Vec<u32> =
            parked.watchers.iter().filter(|(_, watch)| is_concerned(watch)).map(|(&id, _)| id).collect();
        if concerned.is_empty() {
            parked.unseen.clear();
            return false;
        }
        // They wake in the order in which they began to wait.
        concerned.sort_by_key(|id| parked.waiting.get(id).and_then(|own| Some(own.wait.as_ref()?.since)));
        let events: Vec<Term> = parked.unseen.drain(..).map(|trigger| trigger.to_term()).collect();
        let mut woke = false;
        for id in concerned {
            let Some((mut intention, mut wait)) = self.unpark(id) else { continue };
            let is_over = match &mut wait.awaited {
                Awaited::Event { trigger, binds: true } => {
                    events.iter().any(|event| self.bind(&mut intention, trigger, event))
                }
                Awaited::Event { trigger, binds: false } => {
                    events.iter().any(|event| self.machine.unifiable(trigger, event))
                }
                Awaited::Condition { query: Some(query), reads, .. } => {
                    self.test_condition(&mut intention, query).map_err(|read| *reads = read).is_ok()
                }
                _ => false,
            };
            woke |= is_over;
            if is_over {
                self.end_wait(intention, &wait);
            } else {
                intention.wait = Some(wait);
                self.mind.agenda.park(intention);
            }
        }
        woke
    }

    pub(super) fn unpark(&mut self, id: u32) -> Option<(Box<Intention>, Box<Wait>)> {
        let mut intention = self.mind.agenda.unpark(id)?;
        let wait = intention.wait.take()?;
        Some((intention, wait))
    }

    /// The step that waited has succeeded.
    pub(super) fn end_wait(&mut self, mut intention: Box<Intention>, wait: &Wait) {
        if let Some(elapsed) = &wait.elapsed {
            self.bind(&mut intention, elapsed, &Term::number(((self.memory.now - wait.since) / 1000) as f64));
        }
        if !matches!(wait.awaited, Awaited::Deliberation) {
            intention.advance();
        }
        if intention.is_suspended {
            return self.hold(intention, Awaited::Resumption);
        }
        self.top_changed(&intention, "executing", || None);
        self.make_ready(intention);
    }

    /// Parks a suspended intention that waits for nothing else.
    pub(super) fn hold(&mut self, mut intention: Box<Intention>, awaited: Awaited) {
        intention.wait = Some(Box::new(Wait::new(awaited)));
        self.mind.agenda.park(intention);
    }

    pub(super) fn time_out(&mut self, id: u32) {
        let Some((mut intention, wait)) = self.unpark(id) else { return };
        match &wait.awaited {
            Awaited::Event { .. } | Awaited::Condition { .. } if wait.elapsed.is_none() => {
                match intention.is_suspended {
                    true => self.hold(intention, Awaited::ResumptionToFail),
                    false => self.fail(intention, Failure::Timeout),
                }
            }
            Awaited::Answer(question) => {
                let answer = question
                    .poll
                    .as_ref()
                    .map_or(atom!("timeout").clone(), |(_, answers)| self.list_of(answers));
                self.bind(&mut intention, &question.pattern, &answer);
                self.end_wait(intention, &wait);
            }
            _ => self.end_wait(intention, &wait),
        }
    }

    /// One portable list of portable terms, whose variables stay apart.
    pub(super) fn list_of(&mut self, portable: &[Term]) -> Term {
        let mut session = self.machine.session(&[]);
        let items: Vec<Term> = portable.iter().map(|item| session.import(item)).collect();
        session.export(&Term::list(items), 0)
    }
}
