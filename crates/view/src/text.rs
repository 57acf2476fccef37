//! What the console says, as plain text.

use std::fmt::{self, Write};

use mopsus_logic::Term;
use mopsus_sim::{Errors, Stop};
use mopsus_syntax::Diagnostic;

use crate::command::{COMMANDS, Topic};
use crate::futures::{Futures, Prospect};
use crate::mind::{Frame, Mind, short};
use crate::session::{Reply, Session};
use crate::sources::Place;
use crate::timeline::Patience;
use crate::why::Explanation;

const MOST_SOLUTIONS: usize = 50;
const MOST_FUTURES: usize = 10;

fn lines(all: impl IntoIterator<Item = String>) -> String {
    Some(Vec::from_iter(all).join("\n")).filter(|text| !text.is_empty()).unwrap_or("none".into())
}

fn more(shown: usize, count: usize) -> Option<String> {
    (count > shown).then(|| format!("and {} more", count - shown))
}

pub(crate) fn solutions(all: &[Term]) -> String {
    let shown = all.iter().take(MOST_SOLUTIONS).map(short).chain(more(MOST_SOLUTIONS, all.len()));
    if all.is_empty() { "no".into() } else { lines(shown) }
}

pub(crate) fn ending(stop: &Stop) -> String {
    match stop {
        Stop::Idle => "nothing is left to do".into(),
        Stop::Limit(error) | Stop::Broken(error) => error.title.clone(),
        Stop::Ticks | Stop::Until => "it has run as long as was asked".into(),
        other => other.to_string(),
    }
}

fn at(place: &Option<Place>) -> String {
    place.as_ref().map(|place| format!("  ({}:{})", place.file, place.line)).unwrap_or_default()
}

impl Session<'_> {
    pub(crate) fn when(&self, position: u64) -> String {
        format!("at {} {position}", self.unit())
    }

    pub(crate) fn whereabouts(&self) -> String {
        let present = &self.timeline.present;
        let halt = self.halt.as_ref().map(|halt| format!("halted by {halt}, ")).unwrap_or_default();
        let detail = match (&self.focus, &present.stop) {
            (Some(focus), _) => format!(
                ", cycle {} of {}: {}{}",
                focus.number,
                focus.count,
                focus.summary,
                at(&Place::of(focus.span))
            ),
            (_, Some(stop)) => format!(", the run ends: {}", ending(stop)),
            _ => String::new(),
        };
        // A run may end between two ticks.
        let ended =
            present.simulation.world().and(present.stop.as_ref()).map(|_| present.simulation.moment().tick);
        format!("{halt}{}{detail}", self.when(ended.unwrap_or(present.position)))
    }

    pub(crate) fn show(&self, topic: Topic, search: &str, patience: &Patience) -> Result<String, Errors> {
        let mind =
            || self.mind(search, false).ok_or_else(|| self.agent().err().unwrap_or(Errors(Vec::new())));
        let patience = &patience.at_most(std::time::Duration::from_secs(3));
        Ok(match topic {
            Topic::Position => self.whereabouts(),
            Topic::Help => lines(COMMANDS.iter().map(|(usage, meaning)| format!("{usage:52}{meaning}"))),
            Topic::Breakpoints => {
                lines((1..).zip(&self.breakpoints).map(|(number, own)| format!("{number}: {own}")))
            }
            Topic::Measures => {
                lines(self.measures().into_iter().map(|pair| format!("{} = {}", pair.name, pair.value)))
            }
            Topic::Agents => {
                let (names, count) = self.agents(search);
                let rest = more(names.len(), count).filter(|_| search.is_empty());
                lines(names.into_iter().chain(rest))
            }
            Topic::Beliefs => {
                let Mind { beliefs, belief_count, .. } = mind()?;
                let rest = more(beliefs.len(), belief_count).filter(|_| search.is_empty());
                let shown = beliefs.into_iter().map(|belief| {
                    let mark = belief.change.map_or(' ', |change| if change == "added" { '+' } else { '-' });
                    let sources = if belief.sources.is_empty() {
                        String::new()
                    } else {
                        format!("  [{}]", belief.sources.join(", "))
                    };
                    format!("{mark} {}{sources}", belief.text)
                });
                lines(shown.chain(rest))
            }
            Topic::Mind => Some(self.agent().and_then(|_| mind())?.to_string())
                .filter(|text| !text.is_empty())
                .map_or("it is idle".into(), |text| text.trim_end().into()),
            Topic::History => lines(
                self.history(&self.agent()?, patience)
                    .iter()
                    .map(|own| format!("{:>5}  {:10}{}", own.position, own.kind, own.text)),
            ),
            Topic::Futures => {
                let none = || {
                    Diagnostic::error("it has not lately looked ahead")
                        .hint("`mind foresight(solve_m).` makes an agent do so")
                };
                let Futures { position, goal, tried, count, chosen } =
                    self.futures(&self.agent()?, patience).ok_or_else(none)?;
                let title = format!("{}, for {goal}, it tried {count} futures:", self.when(position));
                let tried = tried.iter().take(MOST_FUTURES).map(|future| format!("  {future}"));
                lines(
                    [title]
                        .into_iter()
                        .chain(tried)
                        .chain(more(MOST_FUTURES, count))
                        .chain([format!("and chose {chosen}")]),
                )
            }
        })
    }
}

impl fmt::Display for Prospect {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.problem.as_deref().unwrap_or(self.end), self.actions.join(" "))
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let step = self.place.as_ref().map(|place| format!(", at `{}`", place.text)).unwrap_or_default();
        write!(out, "in {}{step}{}", self.goal, at(&self.place))
    }
}

impl fmt::Display for Mind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for intention in &self.intentions {
            writeln!(out, "intention {}, {}", intention.id, intention.state)?;
            intention.frames.iter().try_for_each(|frame| writeln!(out, "  {frame}"))?;
            more(0, intention.hidden).iter().try_for_each(|rest| writeln!(out, "  {rest}"))?;
        }
        self.events.iter().try_for_each(|event| writeln!(out, "event {event}"))?;
        self.mailbox.iter().try_for_each(|letter| writeln!(out, "mail {letter}"))?;
        for panel in &self.panels {
            writeln!(out, "{} ({})", panel.title, panel.columns.join(" | "))?;
            for (depth, cells, is_chosen) in &panel.rows {
                writeln!(
                    out,
                    "{} {}{}",
                    if *is_chosen { '*' } else { ' ' },
                    "  ".repeat(*depth),
                    cells.join(" | ")
                )?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.title)?;
        self.facts.iter().try_for_each(|fact| write!(out, "\n{}{}", fact.text, at(&fact.place)))?;
        self.frames.iter().try_for_each(|frame| write!(out, "\n  {frame}"))?;
        for choice in &self.choices {
            write!(out, "\n{}:", choice.title)?;
            for option in &choice.options {
                out.write_str(if option.verdict == "chosen" { "\n* " } else { "\n  " })?;
                write!(out, "{}: {}{}", option.text, option.reason, at(&option.place))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Reply::Text { text } | Reply::Error { text } => out.write_str(text),
            Reply::Why(explanation) => explanation.fmt(out),
            Reply::Completions { words, .. } => {
                words.iter().try_for_each(|word| out.write_str(word).and_then(|()| out.write_char(' ')))
            }
        }
    }
}
