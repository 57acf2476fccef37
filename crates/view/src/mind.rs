//! One agent, as the page shows it. `web/src/api.d.ts` says what each field means.

use mopsus_logic::Term;
use mopsus_mind::{Panel, PlanInProgress, Portrait, Recipe, Sight};
use mopsus_sim::Simulation;
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Value, json};

use crate::journal::{Cursor, Entry, Inquest, What};
use crate::session::Session;
use crate::sources::Place;
use crate::timeline::Patience;

const MOST_BELIEFS: usize = 300;
const MOST_HAPPENINGS: usize = 40;
const LONGEST_TERM: usize = 500;

#[derive(Debug, Serialize)]
pub(crate) struct Mind {
    name: String,
    pub beliefs: Vec<Belief>,
    pub belief_count: usize,
    pub events: Vec<String>,
    pub mailbox: Vec<String>,
    pub intentions: Vec<Intention>,
    #[serde(serialize_with = "serialize_panels")]
    pub panels: Vec<Panel>,
    plans: Vec<Value>,
    #[serde(skip)]
    pub has_foresight: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Belief {
    pub text: String,
    pub sources: Vec<String>,
    pub change: Option<&'static str>,
    why: Option<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Intention {
    pub id: u32,
    pub state: String,
    pub frames: Vec<Frame>,
    pub hidden: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct Frame {
    pub goal: String,
    pub place: Option<Place>,
    why: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct Happening {
    pub position: u64,
    pub kind: &'static str,
    pub text: String,
    why: Option<String>,
}

fn serialize_panels<S: serde::Serializer>(panels: &[Panel], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(panels.iter().map(|Panel { title, columns, rows }| {
        let rows = rows.iter().map(
            |(depth, cells, is_chosen)| json!({ "depth": depth, "cells": cells, "is_chosen": is_chosen }),
        );
        json!({ "title": title, "columns": columns, "rows": Value::from_iter(rows) })
    }))
}

pub(crate) fn short(term: &Term) -> String {
    let text = term.to_string();
    text.char_indices().nth(LONGEST_TERM).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

/// The command that explains a trigger or an action, as of some time.
fn why(subject: Option<&Term>, at: Option<Cursor>) -> String {
    let subject = subject.map(|subject| match subject.as_trigger() {
        Some((kind, literal)) => {
            format!("{}{} ", if kind.adopts_goal() { "!" } else { "" }, literal.bare().as_source())
        }
        None => format!("{} ", subject.as_source()),
    });
    let at = at.map(|Cursor { position, time }| format!("@{position}:{time}"));
    format!("why {}{}", subject.unwrap_or_default(), at.unwrap_or_default())
}

impl Frame {
    pub fn of(PlanInProgress { occasion, span }: &PlanInProgress, at: Option<Cursor>) -> Frame {
        Frame { goal: short(occasion), place: Place::of(*span), why: why(Some(occasion), at) }
    }
}

/// Its kind and its text, if it is worth a line.
pub(crate) fn describe(what: &What) -> Option<(&'static str, String)> {
    Some(match what {
        What::Attempt(action) => ("action", short(action)),
        What::Failure(action, why) => ("failure", format!("{}: {why}", short(action))),
        What::Sent([to, performative, content]) => {
            ("sent", format!("{performative} {} to {to}", short(content)))
        }
        What::Received([from, performative, content]) => {
            ("received", format!("{performative} {} from {from}", short(content)))
        }
        What::Print(text) => ("print", text.chars().take(LONGEST_TERM).collect()),
        What::Sight(Sight::Adoption { trigger, label, .. }) => {
            (if label.is_nil() { "no plan" } else { "plan" }, short(trigger))
        }
        What::Sight(Sight::Choice { subject, .. }) => ("choice", short(subject)),
        What::Decision(decision) if !matches!(decision.kind, "take" | "consider" | "select") => {
            (decision.kind, short(&decision.subject))
        }
        What::Chosen(_, future) => {
            ("foresight", format!("{} in {} actions", future.end, future.actions.len()))
        }
        _ => return None,
    })
}

impl Session<'_> {
    /// Those of the chosen agent, or the facts of the world.
    pub(crate) fn beliefs_in(&self, simulation: &Simulation) -> Vec<Term> {
        match (&self.chosen, simulation.world()) {
            (Some(agent), _) => simulation.beliefs(agent).unwrap_or_default(),
            (None, world) => world.into_iter().flat_map(|world| world.facts().contents()).collect(),
        }
    }

    pub(crate) fn mind(&self, search: &str, is_brief: bool) -> Option<Mind> {
        let simulation = self.simulation();
        let portrait =
            self.chosen.as_ref().map_or(Ok(Portrait::default()), |agent| simulation.portrait(agent)).ok()?;
        let (beliefs, position) = (self.beliefs_in(simulation), self.timeline.present.position);
        let earlier = match &self.focus {
            Some(focus) => Some(self.beliefs_in(&focus.before)),
            None if is_brief || position == 0 => None,
            None => Some(self.beliefs_in(&self.timeline.state_at(position - 1).simulation)),
        };
        let intention = |own: mopsus_mind::Pursuit| {
            let frames = own.frames.iter().map(|frame| Frame::of(frame, self.cursor())).collect();
            Intention { id: own.id, state: own.state, frames, hidden: own.hidden }
        };
        let letter = |message: &mopsus_mind::Message| {
            format!("{} {} from {}", message.parts().0, short(message.parts().1), message.sender())
        };
        Some(Mind {
            name: self.chosen.clone().unwrap_or("world".into()),
            belief_count: beliefs.len(),
            beliefs: self.marked(&beliefs, earlier.as_deref(), search),
            events: portrait.events.iter().map(short).collect(),
            mailbox: portrait.mailbox.iter().map(letter).collect(),
            intentions: portrait.intentions.into_iter().map(intention).collect(),
            panels: portrait.panels,
            plans: portrait.plans.iter().map(|plan| self.plan(plan)).collect(),
            has_foresight: portrait.has_foresight,
        })
    }

    /// Those that changed come first.
    fn marked(&self, beliefs: &[Term], earlier: Option<&[Term]>, search: &str) -> Vec<Belief> {
        let [now, then] = [Some(beliefs), earlier]
            .map(|all| all.map(|all| FxHashSet::from_iter(all.iter().map(Term::bare))));
        let is_in = |all: &Option<FxHashSet<&Term>>, belief: &Term| {
            all.as_ref().is_none_or(|all| all.contains(belief.bare()))
        };
        let added =
            beliefs.iter().filter(|belief| !is_in(&then, belief)).map(|belief| (belief, Some("added")));
        let removed = earlier
            .into_iter()
            .flatten()
            .filter(|belief| !is_in(&now, belief))
            .map(|belief| (belief, Some("removed")));
        let kept = beliefs.iter().filter(|belief| is_in(&then, belief)).map(|belief| (belief, None));
        let search = search.to_lowercase().replace(' ', "");
        let show = |(belief, change): (&Term, Option<&'static str>)| {
            let is_fact = belief.as_rule().is_none();
            let sources = belief.annots().iter().filter(|annot| is_fact && annot.is_source());
            Belief {
                text: short(&mopsus_logic::builtins::without_sources(belief)),
                sources: sources.map(|source| source.args()[0].to_string()).collect(),
                change,
                why: (is_fact && self.chosen.is_some() && change != Some("removed"))
                    .then(|| format!("why +{}", belief.bare().as_source())),
            }
        };
        let is_sought = |(belief, _): &(&Term, _)| {
            search.is_empty() || belief.to_string().to_lowercase().replace(' ', "").contains(&search)
        };
        added.chain(removed).chain(kept).filter(is_sought).take(MOST_BELIEFS).map(show).collect()
    }

    fn plan(&self, Recipe { label, trigger, span }: &Recipe) -> Value {
        let (place, set) =
            (Place::of(*span), self.breakpoints.iter().position(|own| own.is_on_plan(trigger, label, *span)));
        let toggle = match (set, &place) {
            (Some(set), _) => format!("clear {}", set + 1),
            (None, Some(place)) => format!(
                "break {}:{}",
                place.file.rsplit(['/', '\\']).next().unwrap_or(place.file),
                place.line
            ),
            (None, None) => format!("break @{}", label.bare()),
        };
        json!({ "trigger": short(trigger), "place": place, "has_breakpoint": set.is_some(), "toggle": toggle })
    }

    pub(crate) fn history(&self, agent: &str, patience: &Patience) -> Vec<Happening> {
        let show = |Entry { at, what }: &Entry| {
            let why = match what {
                What::Attempt(action) => Some(why(Some(action), Some(*at))),
                What::Sight(Sight::Adoption { trigger: subject, .. } | Sight::Choice { subject, .. }) => {
                    Some(why(Some(subject), Some(*at)))
                }
                What::Sent(_) | What::Print(_) => Some(why(None, Some(*at))),
                _ => None,
            };
            describe(what).map(|(kind, text)| Happening { position: at.position, kind, text, why })
        };
        let latest =
            |entries: &[Entry]| Vec::from_iter(entries.iter().rev().filter_map(show).take(MOST_HAPPENINGS));
        let journal = self
            .timeline
            .recall(Inquest::of(agent), self.cursor(), patience, |all| latest(all).len() == MOST_HAPPENINGS);
        latest(&journal.entries).into_iter().rev().collect()
    }
}
