//! A run under inspection, and what each command does to it.

use std::time::Duration;

use indexmap::IndexMap;
use mopsus_logic::Term;
use mopsus_sim::{Errors, Observer, Options, Project, Simulation, Stop};
use mopsus_syntax::Diagnostic;
use serde::Serialize;

use crate::breakpoints::{Breakpoint, Hit};
use crate::command::{Command, verbs};
use crate::cycles::Focus;
use crate::journal::Cursor;
use crate::picture::Painter;
use crate::sources::{Stamps, mention_breakpoints};
use crate::timeline::{Edit, Patience, Timeline, Witness};
use crate::why::Explanation;

/// How many positions an agent has to deal with what the user gives it, before the console comes back.
const GRACE: u64 = 1000;
/// How long a reload may take to come back to where the run was.
const RETURN: Duration = Duration::from_secs(2);

pub struct Session<'a> {
    pub(crate) title: String,
    load: Box<dyn Fn() -> Result<Project, Errors> + 'a>,
    /// What `restart` has set.
    settings: IndexMap<String, Term>,
    pub(crate) options: Options,
    pub(crate) project: Project,
    /// Why the sources, as last saved, do not load.
    pub(crate) errors: Vec<Diagnostic>,
    stamps: Stamps,
    pub(crate) timeline: Timeline<'a>,
    /// The world, if there is none.
    pub(crate) chosen: Option<String>,
    pub(crate) focus: Option<Focus>,
    pub(crate) breakpoints: Vec<Breakpoint>,
    /// Each agent that has been seen past this position, with the time up to which its breakpoints are behind it.
    halts: Vec<(String, u64)>,
    pub(crate) halt: Option<String>,
    pub(crate) painter: Painter,
    pub(crate) revision: u64,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Reply {
    Text { text: String },
    Error { text: String },
    Why(Explanation),
    Completions { start: usize, words: Vec<String> },
}

fn refusal(title: String) -> Errors {
    Diagnostic::error(title).into()
}

impl<'a> Session<'a> {
    /// `load` gives the `project` afresh, whenever one of its files has been saved.
    pub fn new(
        title: String,
        project: Project,
        load: impl Fn() -> Result<Project, Errors> + 'a,
        options: Options,
        witness: Option<Box<dyn Witness + 'a>>,
        ear: &mut dyn Observer,
    ) -> Self {
        let (timeline, mut stamps) =
            (Timeline::new(Simulation::new(&project, options.clone()), witness, ear), Stamps::default());
        stamps.renew(false);
        Session {
            title,
            load: Box::new(load),
            settings: IndexMap::new(),
            options,
            project,
            errors: Vec::new(),
            stamps,
            chosen: timeline.present.simulation.agents().into_iter().next(),
            timeline,
            focus: None,
            breakpoints: Vec::new(),
            halts: Vec::new(),
            halt: None,
            painter: Painter::default(),
            revision: 0,
        }
    }

    /// The witness hears how the run stands.
    pub fn close(mut self) {
        self.timeline.dismiss_witness();
    }

    pub fn prompt(&self) -> String {
        let cycle = self.focus.as_ref().map(|focus| format!(".{}", focus.number)).unwrap_or_default();
        format!("{} {}{cycle}> ", self.chosen.as_deref().unwrap_or("world"), self.timeline.present.position)
    }

    /// With the chosen agent as it is in the cycle in focus.
    pub(crate) fn simulation(&self) -> &Simulation {
        self.focus.as_ref().map_or(&self.timeline.present.simulation, |focus| &focus.after)
    }

    pub(crate) fn cursor(&self) -> Option<Cursor> {
        self.focus.as_ref().map(|focus| focus.at).or(Cursor::at(self.timeline.present.position))
    }

    pub(crate) fn agent(&self) -> Result<String, Errors> {
        let choose = || Diagnostic::error("that is for an agent").hint("choose one with `agent NAME`");
        let agent = self.chosen.clone().ok_or_else(choose)?;
        self.simulation().id_of(&agent).map(|_| agent)
    }

    /// `ear` hears what the run prints on its way forward.
    pub fn execute(&mut self, line: &str, patience: &Patience, ear: &mut dyn Observer) -> Reply {
        (self.halt, self.revision) = (None, self.revision + 1);
        let command = Command::parse(line, self.chosen.as_deref()).map_err(Errors::from);
        let reply = command.and_then(|command| self.obey(command, patience, ear));
        reply.unwrap_or_else(|errors| Reply::Error { text: errors.to_string().trim_end().into() })
    }

    fn obey(
        &mut self,
        command: Command,
        patience: &Patience,
        ear: &mut dyn Observer,
    ) -> Result<Reply, Errors> {
        let (position, text) = (self.timeline.present.position, |text| Ok(Reply::Text { text }));
        match command {
            Command::Step(steps) => self.step(steps, patience, ear, |_| false),
            Command::Back(steps) => {
                self.go(position.saturating_sub(steps.saturating_sub(self.focus.is_some().into())), patience)
            }
            Command::Go(position) => self.go(position, patience),
            Command::Cycle(steps) => {
                let (agent, from) = (self.agent()?, self.focus.as_ref().map_or(0, |focus| focus.number));
                self.halts.retain(|(own, _)| *own != agent);
                self.focus = self.timeline.walk_cycles(&agent, from, steps, patience, ear);
            }
            Command::Restart(settings) => self.restart(&settings, ear)?,
            Command::Agent(name) => self.choose(name)?,
            Command::AgentAt(point) => {
                let found = self.painter.agent_at(&self.timeline.present.simulation, point);
                found.map_or(Ok(()), |name| self.choose(name))?;
            }
            Command::Why(subject, cursor) => return self.explain(subject, cursor, patience).map(Reply::Why),
            Command::Break(breakpoint) => return self.add_breakpoint(breakpoint).and_then(text),
            Command::Clear(None) => self.breakpoints.clear(),
            Command::Clear(Some(number)) if (1..=self.breakpoints.len()).contains(&number) => {
                drop(self.breakpoints.remove(number - 1))
            }
            Command::Clear(Some(number)) => return Err(refusal(format!("there is no breakpoint {number}"))),
            Command::Query(condition) => {
                return text(crate::text::solutions(
                    &self.simulation().solutions(self.chosen.as_deref(), &condition)?,
                ));
            }
            Command::Perform(steps) => return self.edit(Edit::Perform(steps), patience, ear).and_then(text),
            Command::Ask(question) => return self.edit(Edit::Ask(question), patience, ear).and_then(text),
            Command::Show(topic, search) => return self.show(topic, &search, patience).and_then(text),
        }
        text(self.whereabouts())
    }

    fn choose(&mut self, name: String) -> Result<(), Errors> {
        let simulation = &self.timeline.present.simulation;
        let chosen = match simulation.id_of(&name) {
            Err(_) if name == "world" && simulation.world().is_some() => None,
            found => Some(found.map(|_| name)?),
        };
        self.focus.take_if(|_| chosen != self.chosen);
        self.chosen = chosen;
        Ok(())
    }

    fn go(&mut self, position: u64, patience: &Patience) {
        (self.focus, self.halts) = (None, Vec::new());
        self.timeline.seek(position, patience);
    }

    /// It always takes one step, if it can, and stops early once it `is_done`.
    fn step(
        &mut self,
        steps: u64,
        patience: &Patience,
        ear: &mut dyn Observer,
        is_done: impl Fn(&Simulation) -> bool,
    ) {
        let is_scouted = !self.breakpoints.is_empty() || mention_breakpoints();
        self.halts.extend(self.chosen.clone().zip(self.focus.take().map(|focus| focus.at.time)));
        for left in (0..steps).rev() {
            let is_last = left == 0 || patience.is_over();
            if self.timeline.present.stop.is_some() {
                return;
            }
            if is_scouted {
                let (hits, on_arrival) = self.timeline.scout(&self.breakpoints);
                let is_past = |hit: &Hit| {
                    self.halts.iter().any(|(agent, time)| *agent == hit.agent && hit.time <= *time)
                };
                if let Some(hit) = hits.into_iter().find(|hit| !is_past(hit)) {
                    self.focus = self.timeline.focus(&hit.agent, hit.time);
                    self.halts.push((hit.agent.clone(), hit.time));
                    (self.chosen, self.halt) = (Some(hit.agent), Some(hit.text));
                    return;
                }
                self.halt = on_arrival;
            }
            self.timeline.advance(is_last, ear);
            self.halts.clear();
            if is_last || self.halt.is_some() || is_done(&self.timeline.present.simulation) {
                return;
            }
        }
    }

    fn add_breakpoint(&mut self, breakpoint: Breakpoint) -> Result<String, Errors> {
        let (simulation, mut remark) = (self.simulation(), "");
        match &breakpoint {
            Breakpoint::Condition(agent, condition) => {
                drop(simulation.solutions(agent.as_deref(), condition)?)
            }
            Breakpoint::Line { file, line } => {
                let mut sources = self
                    .project
                    .sources(0)
                    .into_iter()
                    .map(|(_, source)| source)
                    .filter(|source| source.name.ends_with(".asl"));
                let source = sources.rfind(|source| std::path::Path::new(&source.name).ends_with(file));
                let source = source.ok_or_else(|| refusal(format!("no agent has a file `{file}`")))?;
                (1..=source.text.lines().count())
                    .contains(line)
                    .then_some(())
                    .ok_or_else(|| refusal(format!("`{file}` has no line {line}")))?;
            }
            _ => {
                let plans =
                    self.agent().and_then(|agent| simulation.portrait(&agent)).unwrap_or_default().plans;
                if !plans.iter().any(|plan| breakpoint.is_on_plan(&plan.trigger, &plan.label, plan.span)) {
                    remark = ", though the chosen agent has no such plan";
                }
            }
        }
        let text = format!("a breakpoint is set: {breakpoint}{remark}");
        self.breakpoints.extend((!self.breakpoints.contains(&breakpoint)).then_some(breakpoint));
        Ok(text)
    }

    /// In a world, steps wait for the user to move the run, so that they can be watched.
    fn edit(&mut self, edit: Edit, patience: &Patience, ear: &mut dyn Observer) -> Result<String, Errors> {
        let (agent, is_question) = (self.agent()?, matches!(edit, Edit::Ask(_)));
        if self.timeline.present.stop.as_ref().is_some_and(|stop| *stop != Stop::Idle) {
            return Err(Diagnostic::error("the run has ended").hint("go `back`, or `restart`").into());
        }
        self.timeline.edit(&agent, edit)?;
        (self.focus, self.halts) = (None, Vec::new());
        let is_answered =
            |simulation: &Simulation| !simulation.unanswered(&agent).is_ok_and(|count| count > 0);
        if !is_question && self.simulation().world().is_some() {
            return Ok(format!("{agent} will do that when the run goes on"));
        }
        self.step(GRACE, patience, ear, |simulation| is_question && is_answered(simulation));
        Ok(match is_question && !is_answered(self.simulation()) {
            true => format!(
                "{agent} has not answered; that takes an operator or a plan for `wants(user, answer(Question))`"
            ),
            false if self.timeline.present.stop == Some(Stop::Idle) => String::new(),
            false => self.whereabouts(),
        })
    }

    /// Nothing changes if a setting is wrong.
    fn restart(&mut self, given: &[(String, String)], ear: &mut dyn Observer) -> Result<(), Errors> {
        let (mut settings, mut options) = (self.settings.clone(), self.options.clone());
        for (name, value) in given {
            if name == "seed" {
                options.seed = value.parse().map_err(|_| {
                    refusal(format!("a seed is a whole number from 0 up, and `{value}` is not"))
                })?;
            } else {
                settings.insert(name.clone(), value.parse::<Term>()?);
            }
        }
        let mut project = self.project.clone();
        settings.iter().try_for_each(|(name, value)| project.set(name, value.clone()))?;
        (self.settings, self.options) = (settings, options);
        self.start(project, ear);
        Ok(())
    }

    fn start(&mut self, project: Project, ear: &mut dyn Observer) {
        self.timeline.dismiss_witness();
        self.timeline = Timeline::new(Simulation::new(&project, self.options.clone()), None, ear);
        (self.project, self.focus, self.halts) = (project, None, Vec::new());
        if self.agent().is_err() && (self.chosen.is_some() || self.simulation().world().is_none()) {
            self.chosen = self.simulation().agents().into_iter().next();
        }
    }

    /// If a source has been saved, runs the project afresh up to the same position. Gives what to tell the user.
    pub fn reload_if_saved(&mut self) -> Option<Reply> {
        self.stamps.renew(!self.errors.is_empty()).then_some(())?;
        self.revision += 1;
        let mut project = match (self.load)() {
            Ok(project) => project,
            Err(errors) => {
                let text = errors.to_string();
                self.errors = errors.0;
                return Some(Reply::Error { text });
            }
        };
        // A parameter may have gone from the sources.
        self.settings.retain(|name, value| project.set(name, value.clone()).is_ok());
        let (position, warnings) = (self.timeline.present.position, Errors(project.warnings.clone()));
        self.errors.clear();
        self.start(project, &mut ());
        self.go(position, &Patience::default().at_most(RETURN));
        Some(Reply::Text { text: format!("{warnings}the sources are reloaded; {}", self.whereabouts()) })
    }

    /// The words that could end a line.
    pub fn complete(&self, line: &str) -> Reply {
        let stem = line
            .rsplit(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter))
            .next()
            .unwrap_or(line);
        let (earlier, simulation) = (&line[..line.len() - stem.len()], self.simulation());
        let portrait = || self.agent().and_then(|agent| simulation.portrait(&agent)).unwrap_or_default();
        let name = |term: &Term| term.as_rule().map_or(term, |(head, _)| head).functor().map(str::to_owned);
        let mut words: Vec<String> = match earlier.trim() {
            _ if stem.starts_with('.') => {
                mopsus_mind::catalog().actions().iter().map(|action| action.usage.name.into()).collect()
            }
            "" => verbs().map(str::to_owned).collect(),
            "agent" => {
                simulation.agents().into_iter().chain(simulation.world().map(|_| "world".into())).collect()
            }
            _ if earlier.starts_with("restart") => {
                self.settings_now().into_iter().map(|pair| pair.name).chain(["seed".into()]).collect()
            }
            _ if earlier.ends_with('!') => {
                portrait().plans.iter().filter_map(|plan| name(plan.trigger.as_trigger()?.1)).collect()
            }
            _ => self.beliefs_in(simulation).iter().filter_map(name).collect(),
        };
        words.retain(|word| word.starts_with(stem));
        words.sort();
        words.dedup();
        words.truncate(200);
        Reply::Completions { start: earlier.chars().count(), words }
    }
}
