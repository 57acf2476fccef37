//! What the page asks for, and all that it shows. `web/src/api.d.ts` says what each field means.

use std::time::{Duration, Instant};

use mopsus_logic::Term;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::futures::Futures;
use crate::mind::{Happening, Mind, short};
use crate::picture::{Picture, Point};
use crate::scribe::Line;
use crate::session::{Reply, Session};
use crate::sources::Place;
use crate::timeline::Patience;

const MOST_LISTED: usize = 200;
/// How long a view may search the past for an agent's history, and for its futures.
const FOR_HISTORY: Duration = Duration::from_millis(30);
const FOR_FUTURES: Duration = Duration::from_millis(300);

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Request {
    command: Option<String>,
    patience: Option<f64>,
    complete: Option<String>,
    brief: bool,
    agents: String,
    beliefs: String,
    seen: Option<u64>,
}

#[derive(Serialize)]
struct Answer<'a> {
    reply: Option<Reply>,
    view: Option<View<'a>>,
}

#[derive(Serialize)]
struct View<'a> {
    revision: u64,
    title: &'a str,
    seed: String,
    settings: Vec<Pair>,
    errors: Vec<String>,
    unit: &'static str,
    position: u64,
    furthest: u64,
    last: Option<u64>,
    time_us: u64,
    stop: Option<String>,
    cycle: Option<Value>,
    halt: Option<&'a str>,
    breakpoints: Vec<String>,
    agents: Vec<String>,
    agent_count: usize,
    mind: Option<Mind>,
    history: Option<Vec<Happening>>,
    futures: Option<Futures>,
    marker: Option<Point>,
    picture: Option<Picture>,
    mail: Vec<Value>,
    log: Vec<&'a Line>,
    measures: Vec<Pair>,
    series: Value,
}

#[derive(Debug, Serialize)]
pub(crate) struct Pair {
    pub name: String,
    pub value: String,
}

impl Session<'_> {
    /// As JSON.
    pub(crate) fn answer(&mut self, request: &Request, mut patience: Patience) -> Vec<u8> {
        let allowed = request.patience.and_then(|time| Duration::try_from_secs_f64(time / 1000.0).ok());
        patience.until = allowed.and_then(|time| Instant::now().checked_add(time));
        let reloaded = self.reload_if_saved().filter(|reply| matches!(reply, Reply::Text { .. }));
        let reply = match (&request.command, &request.complete) {
            (Some(line), _) => Some(self.execute(line, &patience, &mut ())),
            (_, Some(line)) => Some(self.complete(line)),
            _ => reloaded,
        };
        let is_wanted = request.seen != Some(self.revision) && request.complete.is_none();
        serde_json::to_vec(&Answer { reply, view: is_wanted.then(|| self.view(request)) })
            .expect("its keys are strings")
    }

    pub(crate) fn unit(&self) -> &'static str {
        if self.simulation().world().is_some() { "tick" } else { "round" }
    }

    pub(crate) fn settings_now(&self) -> Vec<Pair> {
        let mut all = self.project.params();
        self.project.agents().for_each(|(kind, count)| drop(all.insert(kind.into(), Term::count(count))));
        all.into_iter().map(|(name, value)| Pair { name, value: value.as_source() }).collect()
    }

    pub(crate) fn measures(&self) -> Vec<Pair> {
        let measures = self.timeline.present.simulation.measures().into_iter().take(MOST_LISTED);
        measures
            .map(|(name, value)| Pair { name, value: value.as_ref().map_or("none".into(), short) })
            .collect()
    }

    /// The first that contain some text, and how many agents there are in all.
    pub(crate) fn agents(&self, search: &str) -> (Vec<String>, usize) {
        let (names, world) =
            (self.simulation().agents(), self.simulation().world().map(|_| "world".to_owned()));
        let count = names.len();
        (
            world.into_iter().chain(names).filter(|name| name.contains(search)).take(MOST_LISTED).collect(),
            count,
        )
    }

    fn view(&self, request: &Request) -> View<'_> {
        let (timeline, present) = (&self.timeline, &self.timeline.present);
        let (mind, (agents, agent_count)) =
            (self.mind(&request.beliefs, request.brief), self.agents(&request.agents));
        let agent = self.agent().ok().filter(|_| !request.brief);
        let seer = agent.as_ref().filter(|_| mind.as_ref().is_some_and(|mind| mind.has_foresight));
        let picture = self.painter.picture(&present.simulation);
        let letter = |(position, [from, to, performative, content]): &(u64, [Term; 4])| json!({ "position": position, "from": from.text(), "to": to.text(), "performative": short(performative), "content": short(content) });
        let lines =
            timeline.series.lines.iter().map(|(name, values)| json!({ "name": name, "values": values }));
        View {
            revision: self.revision,
            title: &self.title,
            seed: self.options.seed.to_string(),
            settings: self.settings_now(),
            errors: self.errors.iter().map(ToString::to_string).collect(),
            unit: self.unit(),
            position: present.position,
            furthest: timeline.furthest,
            last: timeline.last,
            time_us: self.focus.as_ref().map_or(present.simulation.moment().time.as_micros() as u64, |focus| focus.at.time),
            stop: present.stop.as_ref().map(crate::text::ending),
            cycle: self.focus.as_ref().map(|focus| {
                json!({ "number": focus.number, "count": focus.count, "summary": focus.summary, "place": Place::of(focus.span) })
            }),
            halt: self.halt.as_deref(),
            breakpoints: self.breakpoints.iter().map(ToString::to_string).collect(),
            agents,
            agent_count,
            history: agent.as_ref().map(|agent| self.history(agent, &Patience::default().at_most(FOR_HISTORY))),
            futures: seer.and_then(|agent| self.futures(agent, &Patience::default().at_most(FOR_FUTURES))),
            mind,
            marker: picture.as_ref().zip(self.chosen.as_ref()).and_then(|(picture, agent)| self.painter.marker(&present.simulation, picture, agent)),
            picture,
            mail: present.output.mail.iter().map(letter).collect(),
            log: present.output.log.iter().collect(),
            measures: self.measures(),
            series: json!({ "positions": timeline.series.positions, "lines": Value::from_iter(lines) }),
        }
    }
}
