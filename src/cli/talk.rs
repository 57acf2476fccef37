//! `--talk`: questions and facts for an agent, from a script or the terminal.

use std::io::{BufRead, IsTerminal};
use std::path::Path;

use mopsus::{Diagnostic, Errors, Observer, Simulation, Stop, Term, Told};

use super::refusal;

/// How many ticks an agent has to answer, before the talk goes on without it.
const PATIENCE: u64 = 1000;
const USAGE: &str = "a line is `ask Question, ...`, `tell Fact, ...`, `go Ticks` or `to Agent`";

pub enum Script {
    /// Each with where it stands.
    Lines(Vec<(String, Line)>),
    Terminal,
}

pub enum Line {
    Ask(Vec<Term>),
    Tell(Vec<Term>),
    Go(u64),
    To(String),
}

/// Without its comment, and the question marks that people put as they would in English.
fn without_remarks(line: &str) -> String {
    let (mut kept, mut is_quoted) = (String::new(), false);
    for (place, letter) in line.char_indices() {
        is_quoted ^= letter == '"' && !kept.ends_with('\\');
        match letter {
            '/' if !is_quoted && line[place..].starts_with("//") => break,
            '?' if !is_quoted => {}
            _ => kept.push(letter),
        }
    }
    kept
}

impl Line {
    fn parse(text: &str) -> Result<Option<Line>, String> {
        let text = without_remarks(text);
        let text = text.trim().trim_end_matches('.');
        let (verb, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let terms = || {
            let parsed = mopsus_syntax::parse_terms(rest)
                .and_then(|_| format!("[{rest}]").parse::<Term>())
                .map_err(|error| error.title)?;
            Some(Vec::from_iter(parsed.items().cloned()))
                .filter(|terms| !terms.is_empty())
                .ok_or(format!("there is nothing to {verb}"))
        };
        Ok(Some(match verb {
            "" => return Ok(None),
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
        let parse = |(number, text)| {
            let place = if name == "-" { format!("line {number}") } else { format!("{name}:{number}") };
            let line =
                Line::parse(text).map_err(|why| Diagnostic::error(format!("{place}: {why}")).hint(USAGE));
            line.map(|line| Some((place, line?))).transpose()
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
        let at = |place: &str, mut errors: Errors| {
            errors.0.iter_mut().for_each(|error| error.title = format!("{place}: {}", error.title));
            errors
        };
        lines.iter().try_for_each(|(place, line)| talk.say(line).map_err(|errors| at(place, errors)))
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
            let Some(bytes) = std::io::stdin().lock().split(b'\n').next() else { break };
            let bytes = bytes.map_err(|error| refusal(format!("cannot read the terminal: {error}")))?;
            let line = Line::parse(&String::from_utf8_lossy(&bytes));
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
                    self.remark(&format!("{listener} has not answered; that takes an operator or a plan which removes `wants(user, answer(Question))[source(user)]`"));
                }
            }
        }
        Ok(())
    }
}
