//! `action` declarations, and the part of a tick that applies agents' attempts.

use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Digest, Inquiries, Inquiry, Term, atom};
use mopsus_syntax::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::Happening;
use crate::imagining::Certainty;
use crate::laws::{Laws, fresh_for};
use crate::stage::{Stage, quoted};

#[derive(Debug)]
pub(crate) struct ActionRule {
    pub head: Term,
    /// Given the action and who does it. Its answer is the *start*: `lasts`, `together`, and the bindings.
    condition: Inquiry,
    /// These are given the start.
    body: Inquiry,
    until: Option<Inquiry>,
    unless: Option<Inquiry>,
    is_joint: bool,
}

/// An agent that attempts an action.
#[derive(Clone, Debug)]
pub struct Doer {
    pub agent: u32,
    pub name: Term,
    /// It comes back with the outcome.
    pub ticket: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    /// There are several only once a joint action has begun.
    pub doers: SmallVec<[Doer; 1]>,
    pub action: Term,
    progress: Option<Progress>,
}

#[derive(Clone, Debug)]
struct Progress {
    /// Its place in [`Laws::actions`].
    rule: usize,
    start: Term,
    runs_left: f64,
}

/// Whether an action is over, or why it failed.
type Step = Result<bool, String>;

impl ActionRule {
    pub const FORM: Form = Form {
        keyword: "action",
        annots: &["by(Agent)", "lasts(Ticks)", "until(Condition)", "unless(Condition)", "together(Agents)"],
        has_body: true,
        may_be_wild: true,
    };

    pub fn compile(
        declaration: &Declaration,
        inquiries: &mut Inquiries,
    ) -> Result<ActionRule, Box<Diagnostic>> {
        let (parts, span, head) = (declaration.parts(), declaration.span(), declaration.head().bare());
        let [by, lasts, until, unless, together] =
            ["by", "lasts", "until", "unless", "together"].map(|name| declaration.option(name));
        if unless.is_some() && lasts.is_none() && until.is_none() {
            let hint = "it is checked before each tick after the first: add `lasts` or `until`, or put `not` in the condition";
            return Err(declaration.error("`unless` has no effect on an action of one tick", hint));
        }
        let whole = parts.to_term();
        let [anyone, first, second] = [0, 1, 2].map(|skipped| fresh_for(&whole, skipped));
        let by = by.unwrap_or(&anyone);
        let later =
            Term::list([Some(parts.body), until, unless].into_iter().flatten().cloned()).variable_tuple();
        let bound = Term::list([head, by, parts.context].map(Term::clone)).variable_tuple();
        let kept = || bound.args().iter().filter(|variable| later.args().contains(variable)).cloned();
        let start = |numbers: [Term; 2]| {
            Term::structure(atom!("start"), numbers.into_iter().chain(kept()).collect::<Vec<_>>())
        };
        let default_length = Term::number(if until.is_some() { f64::INFINITY } else { 1.0 });
        let answer =
            start([lasts.cloned().unwrap_or(default_length), together.cloned().unwrap_or(Term::count(1))]);
        let start = start([first, second]);
        let mut test =
            |condition: &Term| inquiries.condition(&[&start], [(condition, span)], &Term::nil(), span);
        Ok(ActionRule {
            head: head.clone(),
            until: until.map(&mut test),
            unless: unless.map(&mut test),
            condition: inquiries.condition(&[head, by], parts.conjuncts(), &answer, span),
            body: inquiries.body(&[&start], parts.body, span),
            is_joint: together.is_some(),
        })
    }

    pub fn is_named_like(&self, action: &Term) -> bool {
        self.head.name().is_open() || self.head.is_like(action)
    }
}

impl Attempt {
    pub fn new(doer: Doer, action: Term) -> Attempt {
        Attempt { doers: smallvec![doer], action, progress: None }
    }

    pub fn digest(&self) -> Digest {
        let begun = Digest::of(&self.action).and_all(self.doers.iter().map(|doer| &doer.name));
        self.progress.iter().fold(begun, |digest, progress| {
            digest.and_term(&progress.start).and(progress.runs_left.to_bits())
        })
    }
}

/// The attempts of one tick. Each is taken out when its turn comes, or when it joins another.
struct Due {
    attempts: Vec<Option<Attempt>>,
    /// For each ground action that may be joint, where its new attempts are.
    alike: FxHashMap<Term, Vec<usize>>,
}

impl Stage<'_> {
    pub fn apply_actions(&mut self) {
        self.world.backstage.killed = FxHashSet::default();
        if self.world.attempts.is_empty() {
            self.world.departed = FxHashSet::default();
            return;
        }
        let laws = self.world.laws.clone();
        let (mut due, waiting) = self.take_due(&laws);
        for place in 0..due.attempts.len() {
            let Some(mut attempt) = due.attempts[place].take() else { continue };
            let company = attempt.doers.len();
            attempt.doers.retain(|doer| self.is_alive(doer));
            let step = match &attempt.progress {
                _ if attempt.doers.is_empty() => continue,
                None => self.begin(&mut attempt, &mut due, &laws),
                Some(_) if attempt.doers.len() < company => {
                    Err("one of those who were doing it is gone".into())
                }
                Some(Progress { rule, start, .. }) => match &laws.actions[*rule].unless {
                    Some(unless) if self.first(unless, &[start]).is_some() => {
                        Err(format!("the `unless` of {} holds", quoted(unless.span)))
                    }
                    _ => self.run_once(&mut attempt, &laws),
                },
            };
            if let Some(certainty) =
                self.world.certainty.as_mut().filter(|_| step.is_err() && due.attempts.len() > 1)
            {
                // In another order it might have succeeded.
                certainty.is_sure = false;
            }
            if step == Ok(false) {
                self.world.attempts.push(attempt);
                continue;
            }
            let acted = |doer| Happening::Acted {
                doer,
                action: attempt.action.clone(),
                outcome: step.clone().map(drop),
            };
            self.out.extend(attempt.doers.into_iter().map(acted));
        }
        let departed = std::mem::take(&mut self.world.departed);
        self.world
            .attempts
            .extend(waiting.into_iter().filter(|attempt| !departed.contains(&attempt.doers[0].agent)));
    }

    fn is_alive(&self, doer: &Doer) -> bool {
        !self.world.departed.contains(&doer.agent) && !self.world.backstage.killed.contains(&doer.name)
    }

    /// Gives each agent's first attempt, in a random order, and then the others.
    fn take_due(&mut self, laws: &Laws) -> (Due, Vec<Attempt>) {
        let all = std::mem::take(&mut self.world.attempts);
        let mut busy = FxHashSet::with_capacity_and_hasher(all.len(), Default::default());
        let (mut attempts, waiting): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|attempt| attempt.doers.iter().all(|doer| busy.insert(doer.agent)));
        match self.world.certainty {
            None => self.world.memory.random.shuffle(&mut attempts),
            // The one who imagines does not count on going first.
            Some(Certainty { imaginer, .. }) => {
                attempts.sort_by_key(|attempt| attempt.doers[0].agent == imaginer)
            }
        }
        let mut alike = FxHashMap::<Term, Vec<usize>>::default();
        for (place, Attempt { action, progress, .. }) in attempts.iter().enumerate() {
            if progress.is_none()
                && !action.is_open()
                && laws.actions.iter().any(|rule| rule.is_joint && rule.is_named_like(action))
            {
                alike.entry(action.clone()).or_default().push(place);
            }
        }
        (Due { attempts: attempts.into_iter().map(Some).collect(), alike }, waiting)
    }

    /// The other new attempts at a joint action, but for those that a declaration in `earlier` takes alone.
    fn company(&mut self, action: &Term, due: &Due, earlier: &[ActionRule]) -> Vec<(usize, Doer)> {
        let others = due.alike.get(action).into_iter().flatten();
        let mut others: Vec<_> = others
            .filter_map(|&place| Some((place, due.attempts[place].as_ref()?.doers[0].clone())))
            .collect();
        let alone = earlier.iter().filter(|rule| !rule.is_joint && rule.is_named_like(action));
        others.retain(|(_, doer)| {
            self.is_alive(doer)
                && alone.clone().all(|rule| self.first(&rule.condition, &[action, &doer.name]).is_none())
        });
        others
    }

    /// Finds the declaration for a new attempt, and runs it for the first time.
    fn begin(&mut self, attempt: &mut Attempt, due: &mut Due, laws: &Laws) -> Step {
        let (action, mut refusals) = (attempt.action.clone(), SmallVec::<[Span; 4]>::new());
        for (place, rule) in laws.actions.iter().enumerate().filter(|(_, rule)| rule.is_named_like(&action)) {
            let company =
                if rule.is_joint { self.company(&action, due, &laws.actions[..place]) } else { Vec::new() };
            let by = if rule.is_joint {
                let mut all: Vec<&Doer> =
                    company.iter().map(|(_, doer)| doer).chain(&attempt.doers).collect();
                all.sort_unstable_by_key(|doer| doer.agent);
                Term::list(all.into_iter().map(|doer| doer.name.clone()))
            } else {
                attempt.doers[0].name.clone()
            };
            let Some(start) = self.first(&rule.condition, &[&action, &by]) else {
                refusals.extend(self.furthest_conjunct());
                continue;
            };
            attempt.doers.extend(
                company
                    .into_iter()
                    .filter_map(|(place, _)| due.attempts[place].take())
                    .flat_map(|other| other.doers),
            );
            let [runs_left, needed] = [
                self.number(rule, "lasts", &start.args()[0])?,
                self.number(rule, "together", &start.args()[1])?,
            ];
            if (attempt.doers.len() as f64) < needed {
                return Err(format!("it takes {needed} agents together, and {} tried", attempt.doers.len()));
            }
            attempt.progress = Some(Progress { rule: place, start, runs_left });
            let step = self.run_once(attempt, laws);
            if step == Ok(false) && self.world.is_traced {
                self.out.extend(
                    attempt
                        .doers
                        .iter()
                        .map(|doer| Happening::Began { doer: doer.clone(), action: action.clone() }),
                );
            }
            return step;
        }
        let is_false = |span: &Span| format!("{} is false", quoted(*span));
        Err(match laws.actions.iter().find(|rule| rule.is_named_like(&action)) {
            Some(_) if !refusals.is_empty() => {
                refusals.iter().take(4).map(is_false).collect::<Vec<_>>().join(", and ")
            }
            Some(first) => {
                format!("it does not match {}, or any `action` after that", quoted(first.condition.span))
            }
            None => format!("the world has no such action: {}", laws.hint_for_action(&action)),
        })
    }

    fn number(&mut self, rule: &ActionRule, annot: &str, value: &Term) -> Result<f64, String> {
        value.as_number().filter(|number| !number.is_nan()).ok_or_else(|| {
            let why = format!("`{annot}` needs a number, and has `{value}`");
            self.warn(Diagnostic::warning(&why).at(rule.condition.span, ""));
            why
        })
    }

    fn run_once(&mut self, attempt: &mut Attempt, laws: &Laws) -> Step {
        let Progress { rule, start, runs_left } = attempt.progress.as_mut().expect("it has begun");
        let rule = &laws.actions[*rule];
        self.run(&rule.body, &[start]).map_err(|failure| {
            if failure.fault.is_some() {
                self.report(&failure);
            }
            failure.describe()
        })?;
        *runs_left -= 1.0;
        Ok(*runs_left <= 0.0
            || rule.until.as_ref().is_some_and(|until| self.first(until, &[start]).is_some()))
    }
}
