//! A world at work on one thread: its queries, and its bodies, which are all or nothing.

use mopsus_logic::{Asker, Inquiry, Machine, Notice, Term};
use mopsus_syntax::{Diagnostic, Span};

use crate::scene::Scene;
use crate::{Happening, World};

pub(crate) struct Stage<'a> {
    pub world: &'a mut World,
    machine: &'a mut Machine,
    pub out: &'a mut Vec<Happening>,
    /// A limit was passed, so nothing more runs.
    pub is_halted: bool,
}

/// Why a body failed.
pub(crate) struct Failure {
    pub span: Span,
    /// The step was not merely false.
    pub fault: Option<String>,
}

impl Failure {
    pub fn describe(&self) -> String {
        let why = self.fault.as_ref().map(|fault| format!(": {fault}")).unwrap_or_default();
        format!("{} failed{why}", quoted(self.span))
    }
}

/// The first line of the code at `span`, with where that is. Agents can read this, so it has no folders.
pub(crate) fn quoted(span: Span) -> String {
    let (code, file) = (
        span.text().and_then(|text| text.lines().next()),
        span.source().and_then(|source| source.url.rsplit([':', '/']).next()),
    );
    format!(
        "`{}` at {}:{}",
        code.unwrap_or_default(),
        file.unwrap_or_default(),
        span.line().unwrap_or_default()
    )
}

/// Passes on what the machine has had to say about the code at `span`. Tells whether it passed a limit.
#[inline]
pub fn relay(machine: &mut Machine, span: Span, keeps_output: bool, out: &mut Vec<Happening>) -> bool {
    if machine.notices.is_empty() && machine.exceeded.is_none() {
        return false;
    }
    let exceeded = machine.exceeded.take();
    let span =
        Some(machine.blame.span).filter(|blamed| blamed.file != 0 && exceeded.is_some()).unwrap_or(span);
    out.extend(machine.notices.drain(..).filter_map(|notice| match notice {
        Notice::Warning(_) if exceeded.is_some() => None,
        Notice::Warning(title) => Some(Happening::Report(Diagnostic::warning(title).at(span, "").into())),
        output => keeps_output.then_some(Happening::Output(output)),
    }));
    out.extend(exceeded.map(|limit| Happening::Exceeded(Box::new((limit, span)))));
    exceeded.is_some()
}

impl<'a> Stage<'a> {
    pub fn new(world: &'a mut World, machine: &'a mut Machine, out: &'a mut Vec<Happening>) -> Stage<'a> {
        Stage { world, machine, out, is_halted: false }
    }

    fn ask<R: Default>(&mut self, asking: impl FnOnce(&mut Asker) -> R) -> R {
        if self.is_halted {
            return R::default();
        }
        let World { spaces, memory, backstage, tick, certainty, .. } = &mut *self.world;
        let mut scene = Scene { spaces, tick: *tick, regions: Vec::new(), backstage: Some(backstage) };
        let answer = asking(&mut Asker { machine: self.machine, memory, host: &mut scene });
        certainty.iter_mut().for_each(|certainty| certainty.count_draws(&mut memory.random));
        answer
    }

    fn relay(&mut self, span: Span, keeps_output: bool) {
        self.is_halted |= relay(self.machine, span, keeps_output, self.out);
    }

    /// Brings the concepts up to date, and runs the plans for their changes.
    #[inline]
    pub fn settle(&mut self) {
        if self.world.facts().is_settled() {
            return;
        }
        let laws = self.world.laws.clone();
        self.ask(|asker| asker.settle());
        self.relay(self.machine.blame.span, true);
        if let Some(Err(failure)) = laws.reacting.as_ref().map(|reacting| self.run(reacting, &[])) {
            self.world.memory.store.take_news(|_| false);
            self.report(&failure);
        }
    }

    pub fn first(&mut self, condition: &Inquiry, given: &[&Term]) -> Option<Term> {
        let answer = self.ask(|asker| asker.first(condition, given));
        self.relay(condition.span, true);
        answer
    }

    /// It has a solution, or gets as far as drawing a number, after which there is no telling.
    pub fn may_hold(&mut self, condition: &Inquiry, given: &[&Term]) -> bool {
        let may_hold = self.ask(|asker| {
            let (random, holds) = (asker.memory.random, asker.holds(condition, given));
            // A draw into a variable that is now bound is refused with a warning.
            let is_refused = asker.machine.notices.drain(..).len() > 0;
            std::mem::replace(&mut asker.memory.random, random) != random || is_refused || holds
        });
        self.relay(condition.span, false);
        may_hold
    }

    /// Of the last condition, if its patterns matched.
    pub fn furthest_conjunct(&self) -> Option<Span> {
        Some(self.machine.blame.span).filter(|span| span.file != 0)
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.out.push(Happening::Report(warning.into()));
    }

    /// At most `most` solutions of the condition with this place in [`World::quiet`], and whether it read
    /// the time or drew a number.
    pub fn solve_unless_quiet(
        &mut self,
        place: usize,
        condition: &Inquiry,
        most: usize,
    ) -> (Vec<Term>, bool) {
        self.settle();
        let (changes, mut solutions) = (self.world.memory.store.take_changes(), Vec::new());
        if changes != 0 {
            self.world.quiet.iter_mut().for_each(|quiet| *quiet = quiet.filter(|reads| reads & changes == 0));
        }
        if self.world.quiet[place].is_some() {
            return (solutions, false);
        }
        self.machine.take_reads();
        self.ask(|asker| {
            asker.each(condition, &[], |solution| {
                solutions.push(solution);
                solutions.len() < most
            })
        });
        let (reads, is_fleeting) = self.machine.take_reads();
        let is_silent = self.machine.notices.is_empty();
        self.world.quiet[place] = (solutions.is_empty() && reads != u64::MAX && is_silent).then_some(reads);
        self.relay(condition.span, true);
        (solutions, is_fleeting)
    }

    /// Runs a body. If it fails, only its warnings are left, and the random numbers that it drew stay drawn.
    pub fn run(&mut self, body: &Inquiry, given: &[&Term]) -> Result<(), Failure> {
        let mark = self.world.memory.mark();

        let outcome = match self.ask(|asker| asker.holds(body, given)) {
            true => self.check_positions(mark.changes, body.span),
            false => {
                let (span, fault) = (self.machine.blame.span, self.machine.blame.fault.take());
                Err(Failure {
                    span: if span.file == 0 { body.span } else { span },
                    fault: fault.map(|fault| fault.message),
                })
            }
        };
        self.relay(body.span, outcome.is_ok());
        let World { memory, backstage, spaces, is_traced, .. } = &mut *self.world;
        if outcome.is_err() {
            backstage.abandon(mark.changes, spaces, &memory.store);
            memory.undo_to(mark);
            return outcome;
        }
        if *is_traced {
            let changes = memory.store.journal()[mark.changes..]
                .iter()
                .filter(|change| change.is_addition() || change.is_removal());
            let is_derived = |pred| memory.store.concepts().is_some_and(|concepts| concepts.derives(pred));
            let facts =
                changes.filter(|change| !change.fact.is_internal_action() && !is_derived(change.pred()));
            self.out.extend(facts.map(|change| Happening::Changed {
                fact: change.fact.clone(),
                is_added: change.is_addition(),
            }));
        }
        backstage.commit(body.span, self.out);
        outcome
    }

    /// Tells of a failure that nobody handles, or that is the world's own mistake.
    pub fn report(&mut self, failure: &Failure) {
        if !self.is_halted {
            let title = failure.fault.as_deref().unwrap_or("an event's body failed");
            self.warn(Diagnostic::warning(title).at(failure.span, "this failed, and the body was undone"));
        }
    }

    fn check_positions(&self, first_change: usize, span: Span) -> Result<(), Failure> {
        let mut added =
            self.world.facts().journal()[first_change..].iter().filter(|change| change.is_addition());
        let misplaced = added.find_map(|change| self.world.spaces.misplacement(change.pred(), &change.fact));
        misplaced.map_or(Ok(()), |fault| Err(Failure { span, fault: Some(fault) }))
    }
}
