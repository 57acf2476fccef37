//! Stepping by one agent's reasoning cycles. The run stays at a position, and a replay of what follows gives the agent
//! as it is after each.

use mopsus_mind::Sight;
use mopsus_sim::{Observer, Simulation};
use mopsus_syntax::Span;

use crate::journal::{Cursor, Entry, Inquest, What};
use crate::mind::describe;
use crate::timeline::{Patience, Timeline};

/// One cycle, seen from just after it.
#[derive(Debug)]
pub(crate) struct Focus {
    pub at: Cursor,
    /// From 1, among those before the next position.
    pub number: usize,
    pub count: usize,
    pub summary: String,
    pub span: Span,
    pub before: Simulation,
    pub after: Simulation,
}

impl Timeline<'_> {
    /// The times of an agent's cycles between the present and the next position.
    fn cycles(&self, agent: &str) -> Vec<u64> {
        let entries = self.hear(Inquest::of(agent), self.present.clone(), self.present.position + 1);
        entries
            .iter()
            .filter(|entry| matches!(entry.what, What::Sight(Sight::Cycle(_))))
            .map(|entry| entry.at.time)
            .collect()
    }

    /// On the first cycle from this time on.
    pub fn focus(&self, agent: &str, time: u64) -> Option<Focus> {
        let (times, simulation) = (self.cycles(agent), &self.present.simulation);
        let place = times.iter().position(|&own| own >= time)?;
        let inquest = Inquest { close_ups: &times[place.saturating_sub(1)..=place], ..Inquest::of(agent) };
        let entries = self.hear(inquest, self.present.clone(), self.present.position + 1);
        let mut seen = entries.iter().filter_map(|entry| match &entry.what {
            What::Sight(Sight::Cycle(Some(agent))) => Some(simulation.with_close_up((**agent).clone())),
            _ => None,
        });
        let (after, before) = (seen.next_back()?, seen.next_back().unwrap_or_else(|| simulation.fork()));
        let at = Cursor { position: self.present.position, time: times[place] };
        let own = Vec::from_iter(entries.iter().filter(|entry| entry.at == at));
        let (summary, span) = summarise(&own);
        Some(Focus { at, number: place + 1, count: times.len(), summary, span, before, after })
    }

    /// Moves `steps` cycles on or back from the cycle numbered `from`, which is 0 at a position itself.
    pub fn walk_cycles(
        &mut self,
        agent: &str,
        from: usize,
        steps: i64,
        patience: &Patience,
        ear: &mut dyn Observer,
    ) -> Option<Focus> {
        let (mut times, mut wanted) = (self.cycles(agent), (from as i64).saturating_add(steps));
        while wanted > times.len() as i64 && self.present.stop.is_none() && !patience.is_over() {
            wanted -= times.len() as i64;
            self.advance(true, ear);
            times = self.cycles(agent);
        }
        while wanted < 1 && self.present.position > 0 && !patience.is_over() {
            self.seek(self.present.position - 1, patience);
            times = self.cycles(agent);
            wanted += times.len() as i64;
        }
        self.focus(agent, *times.get(usize::try_from(wanted - 1).ok()?)?)
    }
}

fn summarise(entries: &[&Entry]) -> (String, Span) {
    let (mut parts, mut place) = (Vec::new(), Span::default());
    for entry in entries {
        match &entry.what {
            What::Sight(Sight::Step { span, .. }) if crate::sources::is_written(*span) => {
                parts.extend(
                    span.text().and_then(|text| text.lines().next()).map(|step| format!("step `{step}`")),
                );
                place = *span;
            }
            what => parts.extend(describe(what).map(|(kind, text)| format!("{kind} `{text}`"))),
        }
    }
    (if parts.is_empty() { "no step of its own".into() } else { parts.join(", ") }, place)
}
