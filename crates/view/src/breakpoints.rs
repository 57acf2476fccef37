//! Where a run is to halt. A copy goes one position ahead, so that the run itself can stop at the very cycle.

use std::fmt;

use mopsus_logic::{Term, atom};
use mopsus_mind::{Glimpse, Sight, Watch};
use mopsus_sim::Observer;
use mopsus_syntax::Span;
use rustc_hash::FxHashMap;

use crate::journal::holds;
use crate::timeline::{State, Timeline};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Breakpoint {
    Label(String),
    /// Such as `+!go`, for any arguments.
    Trigger(String),
    Line {
        file: String,
        line: usize,
    },
    /// Of an agent, or of the world.
    Condition(Option<String>, Term),
}

#[derive(Clone, Debug)]
pub(crate) struct Hit {
    pub agent: String,
    pub time: u64,
    pub text: String,
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Breakpoint::Label(label) => write!(out, "@{label}"),
            Breakpoint::Trigger(trigger) => write!(out, "{trigger}"),
            Breakpoint::Line { file, line } => write!(out, "{file}:{line}"),
            Breakpoint::Condition(agent, condition) => {
                write!(out, "if {condition}, for {}", agent.as_deref().unwrap_or("the world"))
            }
        }
    }
}

impl Breakpoint {
    pub fn is_on_plan(&self, trigger: &Term, label: &Term, span: Span) -> bool {
        match self {
            Breakpoint::Label(wanted) => label.functor() == Some(wanted),
            Breakpoint::Trigger(wanted) => trigger.as_trigger().is_some_and(|(kind, literal)| {
                wanted.strip_prefix(kind.symbol()).is_some_and(|name| name == literal.name().to_string())
            }),
            _ => self.is_on_line(span),
        }
    }

    fn is_on_line(&self, span: Span) -> bool {
        matches!(self, Breakpoint::Line { file, line } if span.line() == Some(*line)
            && span.source().is_some_and(|source| std::path::Path::new(&source.name).ends_with(file)))
    }

    pub fn holds_in(&self, state: &State) -> bool {
        matches!(self, Breakpoint::Condition(agent, condition) if holds(state, agent.as_deref(), condition))
    }
}

struct Scout<'a> {
    breakpoints: &'a [Breakpoint],
    watch: Watch,
    /// For each condition of the watch, the place of its breakpoint.
    conditions: Vec<usize>,
    holding: Vec<bool>,
    /// The breakpoint on whose line each intention last was, as several steps on one line halt only once.
    lines: FxHashMap<(Term, u32), Option<usize>>,
    hits: Vec<Hit>,
}

impl Observer for Scout<'_> {
    fn watch(&self) -> Option<&Watch> {
        Some(&self.watch)
    }

    fn glimpse(&mut self, agent: &Term, Glimpse { time, sight }: Glimpse) {
        let mut all = self.breakpoints.iter();
        let hit = match sight {
            Sight::Adoption { label, trigger, .. } if label.annots().contains(atom!("breakpoint")) => {
                Some(format!("[breakpoint] {trigger}"))
            }
            Sight::Adoption { intention, trigger, label, span, .. } => {
                let found = all.position(|own| own.is_on_plan(&trigger, &label, span));
                self.lines.insert((agent.clone(), intention), found);
                found.map(|place| self.breakpoints[place].to_string())
            }
            Sight::Step { intention, span, .. } => {
                let found = all.position(|own| own.is_on_line(span));
                let is_new = self.lines.insert((agent.clone(), intention), found) != Some(found);
                found.filter(|_| is_new).map(|place| self.breakpoints[place].to_string())
            }
            Sight::Test { condition, holds } => {
                let place = self.conditions[condition];
                (!std::mem::replace(&mut self.holding[place], holds) && holds)
                    .then(|| self.breakpoints[place].to_string())
            }
            _ => None,
        };
        self.hits.extend(hit.map(|text| Hit { agent: agent.text().unwrap_or_default().into(), time, text }));
    }
}

impl Timeline<'_> {
    /// The hits in the cycles before the next position, and a condition that comes to hold only on arriving there.
    pub fn scout(&self, breakpoints: &[Breakpoint]) -> (Vec<Hit>, Option<String>) {
        let mut state = self.present.clone();
        let of_agent = |(place, own): (usize, &Breakpoint)| match own {
            Breakpoint::Condition(Some(agent), condition) => {
                Some((place, (state.simulation.id_of(agent).ok()?, condition.clone())))
            }
            _ => None,
        };
        let (conditions, watched) = breakpoints.iter().enumerate().filter_map(of_agent).unzip();
        let holding = breakpoints.iter().map(|own| own.holds_in(&state)).collect();
        let watch = Watch { conditions: watched, ..Watch::default() };
        let mut scout =
            Scout { breakpoints, watch, conditions, holding, lines: FxHashMap::default(), hits: Vec::new() };
        self.replay(&mut state, &mut (), &mut [&mut scout]);
        let on_arrival =
            breakpoints.iter().zip(scout.holding).find(|(own, held)| !held && own.holds_in(&state));
        (scout.hits, on_arrival.map(|(own, _)| own.to_string()))
    }
}
