//! `--talk`: questions and facts for an agent, from a script or the terminal.

use std::io::IsTerminal;
use std::path::Path;

use mopsus::{Diagnostic, Errors, Observer, Simulation, Stop, Term, Told};

use super::refusal;

/// How many ticks an agent has to answer, before the talk goes on without it.
const PATIENCE: u64 = 1000;
const USAGE: &str = "a line is `ask Question, ...`, `tell Fact, ...`, `go Ticks` or `to Agent`";

pub enum Script {
    Lines(Vec<Line>),
    Terminal,
}

pub enum Line {
    Ask(Vec<Term>),
    Tell(Vec<Term>),
    Go(u64),
    To(String),
}

impl Line {
    fn parse(text: &str) -> Result<Option<Line>, String> {
        let text = text.trim();
        let (verb, rest) =
            text.split_once(char::is_whitespace).map_or((text, ""), |(verb, rest)| (verb, rest.trim()));
        let terms = || {
            // People end a question or a fact as they would in English, perhaps before a comment.
            let bare = rest
                .rsplit_once("//")
                .filter(|(_, comment)| !comment.contains('"'))
                .map_or(rest, |(code, _)| code);
            let list: Term = format!("[{}]", bare.trim_end().trim_end_matches(['?', '.']))
                .parse()
                .map_err(|error: Box<Diagnostic>| error.title)?;
            Some(Vec::from_iter(list.items().cloned()))
                .filter(|terms| !terms.is_empty())
                .ok_or(format!("there is nothing to {verb}"))
        };
        Ok(Some(match verb {
            _ if text.is_empty() || text.starts_with("//") => return Ok(None),
            "ask" => Line::Ask(terms()?),
            "tell" => Line::Tell(terms()?),
            "go" if rest.is_empty() => Line::Go(1),
            "go" => Line::Go(
                terms()?[0].as_number().filter(|ticks| *ticks >= 0.0).ok_or("`go` takes a number of ticks")?
                    as u64,
            ),
            "to" => Line::To(terms()?[0].to_string()),
            _ => return Err(format!("`{verb}` is not understood")),
        }))
    }
}

impl Script {
    /// `-` is the standard input. Only a terminal is read as the run goes.
    pub fn read(path: &Path) -> Result<Script, Errors> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        match &*name {
            "-" if std::io::stdin().is_terminal() => return Ok(Script::Terminal),
            "-" => std::io::Read::read_to_end(&mut std::io::stdin(), &mut bytes).map(drop),
            _ => std::fs::read(path).map(|read| bytes = read),
        }
        .map_err(|error| refusal(format!("cannot read {name}: {error}")))?;
        let text = &mopsus_syntax::Source::new(&name, &name, &bytes).text;
        let parse = |(number, line)| {
            Line::parse(line)
                .map_err(|why| Diagnostic::error(format!("{name}:{number}: {why}")).hint(USAGE))
                .transpose()
        };
        Ok(Script::Lines((1..).zip(text.lines()).filter_map(parse).collect::<Result<_, _>>()?))
    }

    /// The first agent listens, until a line names another.
    pub fn play(self, simulation: &mut Simulation, observer: &mut dyn Observer) -> Result<(), Errors> {
        let mut talk = Talk {
            listener: simulation.agents().into_iter().next().unwrap_or_default(),
            simulation,
            observer,
            is_over: false,
        };
        talk.go(0);
        let Script::Lines(lines) = self else { return talk.converse() };
        lines.iter().try_for_each(|line| talk.say(line))
    }
}

struct Talk<'a> {
    simulation: &'a mut Simulation,
    observer: &'a mut dyn Observer,
    listener: String,
    is_over: bool,
}

impl Talk<'_> {
    fn converse(&mut self) -> Result<(), Errors> {
        self.remark(&format!("{USAGE}. Ctrl-D lets the run go on to its end."));
        while !self.is_over {
            self.remark(&format!("at tick {}, to {}:", self.simulation.moment().tick, self.listener));
            let Some(text) = std::io::stdin().lines().next() else { break };
            let line =
                Line::parse(&text.map_err(|error| refusal(format!("cannot read the terminal: {error}")))?);
            let said = line
                .map_err(|why| Diagnostic::error(why).hint(USAGE).into())
                .and_then(|line| line.iter().try_for_each(|line| self.say(line)));
            said.err()
                .into_iter()
                .flat_map(|Errors(errors)| errors)
                .for_each(|error| self.observer.report(&error));
        }
        Ok(())
    }

    fn remark(&mut self, text: &str) {
        self.observer.log("talk", text);
    }

    /// Tells whether there is still something going on.
    fn go(&mut self, ticks: u64) -> bool {
        let stop = self.simulation.step(ticks, self.observer);
        self.is_over |= stop.as_ref().is_some_and(|stop| *stop != Stop::Idle);
        stop.is_none()
    }

    fn say(&mut self, line: &Line) -> Result<(), Errors> {
        let listener = self.listener.clone();
        match line {
            Line::Ask(terms) | Line::Tell(terms) if self.is_over => {
                self.remark(&format!("the run ended before `{}`", terms[0]))
            }
            Line::Go(ticks) => drop(self.go(*ticks)),
            Line::To(agent) => self.listener = self.simulation.unanswered(agent).map(|_| agent.clone())?,
            Line::Tell(facts) => {
                for fact in facts {
                    match self.simulation.tell(&listener, fact)? {
                        Told::News => {}
                        Told::AlreadyBelieved => {
                            self.remark(&format!("{listener} already believes `{fact}`"))
                        }
                        Told::Refused => {
                            self.remark(&format!("`{fact}` is refused, as it contradicts the world"))
                        }
                    }
                }
            }
            Line::Ask(questions) => {
                questions.iter().try_for_each(|question| self.simulation.ask(&listener, question))?;
                let is_waiting =
                    |talk: &Self| talk.simulation.unanswered(&listener).is_ok_and(|count| count > 0);
                let mut ticks = 0..PATIENCE;
                while self.go(1) && is_waiting(self) && ticks.next().is_some() {}
                if is_waiting(self) {
                    self.remark(&format!("{listener} has not answered; it needs an operator or a plan for `wants(user, answer(Question))`"));
                }
            }
        }
        Ok(())
    }
}
