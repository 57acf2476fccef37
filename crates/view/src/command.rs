//! The lines of the console.

use mopsus_logic::Term;
use mopsus_syntax::{Diagnostic, closest};

use crate::breakpoints::Breakpoint;
use crate::journal::Cursor;
use crate::why::Subject;

/// How each is written, and what it does.
pub(crate) const COMMANDS: [(&str, &str); 22] = [
    ("step [N]", "go N ticks on or, with no world, N rounds"),
    ("back [N]", "go N back"),
    ("go N", "go to this position, past any breakpoint"),
    ("run", "go on until a breakpoint or the end"),
    ("cycle [N]", "go N reasoning cycles of the chosen agent on, or back if N is negative"),
    ("restart [seed=N; name=value; ...]", "start again"),
    ("agent NAME", "choose an agent, or `world`"),
    ("agents [TEXT]", "list the agents"),
    ("beliefs [TEXT]", "list its beliefs"),
    ("mind", "show its intentions, events, mail and architectures"),
    ("history", "show what it has lately done"),
    ("futures", "show what its foresight last tried"),
    ("measures", "show the measures"),
    ("why [action | !goal | +belief]", "explain it, or else the last thing done"),
    ("break [@label | +!goal | FILE:LINE | if Condition]", "set a breakpoint, or list them"),
    ("clear [N]", "clear this breakpoint, or all"),
    ("?Condition", "list its solutions"),
    ("+belief; -belief; !goal; .action", "have the agent take these steps"),
    ("+!goal <- Steps.   head :- Condition.", "give it a plan, or a rule"),
    ("ask Question", "put a question, for it to answer in English"),
    ("help", "show this"),
    ("quit", "leave, in the terminal"),
];

#[derive(Debug)]
pub(crate) enum Command {
    Step(u64),
    Back(u64),
    Go(u64),
    Cycle(i64),
    /// Each has a name, and the text of its value.
    Restart(Vec<(String, String)>),
    Agent(String),
    AgentAt([f64; 2]),
    Why(Subject, Option<Cursor>),
    Break(Breakpoint),
    Clear(Option<usize>),
    Query(Term),
    Perform(Term),
    Ask(Term),
    /// With the text to search for.
    Show(Topic, String),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Topic {
    Agents,
    Beliefs,
    Mind,
    History,
    Futures,
    Measures,
    Breakpoints,
    Help,
    Position,
}

type Parsed<T> = Result<T, Box<Diagnostic>>;

pub(crate) fn verbs() -> impl Iterator<Item = &'static str> {
    COMMANDS
        .iter()
        .filter_map(|(usage, _)| usage.split(' ').next())
        .filter(|verb| verb.starts_with(char::is_alphabetic))
}

fn misused(verb: &str, text: &str) -> Box<Diagnostic> {
    let usage = COMMANDS.iter().map(|(usage, _)| *usage).find(|usage| usage.split(' ').next() == Some(verb));
    Diagnostic::error(format!("`{verb}` cannot take `{text}`"))
        .hint(format!("write `{}`", usage.unwrap_or(verb)))
        .into()
}

fn number<T: std::str::FromStr>(verb: &str, text: &str, default: Option<T>) -> Parsed<T> {
    default.filter(|_| text.is_empty()).or_else(|| text.parse().ok()).ok_or_else(|| misused(verb, text))
}

impl Command {
    /// A condition is about the `chosen` agent, or the world.
    pub fn parse(line: &str, chosen: Option<&str>) -> Parsed<Command> {
        let line = line.trim().trim_end_matches('.');
        let (verb, rest) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(verb, rest)| (verb, rest.trim()));
        let show = |topic| Command::Show(topic, rest.into());
        Ok(match verb {
            "" => show(Topic::Position),
            _ if line.starts_with('?') => Command::Query(line[1..].parse()?),
            _ if line.starts_with(['+', '-', '!', '.', '@', '^']) || rest.contains(":-") => {
                Command::Perform(steps(line)?)
            }
            "step" => Command::Step(number(verb, rest, Some(1))?),
            "run" => Command::Step(number(verb, rest, Some(u64::MAX))?),
            "back" => Command::Back(number(verb, rest, Some(1))?),
            "go" => Command::Go(number(verb, rest, None)?),
            "cycle" => Command::Cycle(number(verb, rest, Some(1))?),
            "restart" => Command::Restart(settings(rest)?),
            "agent" => match rest.split_whitespace().collect::<Vec<_>>()[..] {
                ["at", x, y] => Command::AgentAt([number(verb, x, None)?, number(verb, y, None)?]),
                [] => return Err(misused(verb, rest)),
                _ => Command::Agent(rest.into()),
            },
            "why" => why(rest)?,
            "break" if rest.is_empty() => show(Topic::Breakpoints),
            "break" => Command::Break(breakpoint(rest, chosen)?),
            "clear" => Command::Clear((!rest.is_empty()).then(|| number(verb, rest, None)).transpose()?),
            "ask" => Command::Ask(rest.trim_end_matches('?').parse()?),
            "agents" => show(Topic::Agents),
            "beliefs" => show(Topic::Beliefs),
            "mind" => show(Topic::Mind),
            "history" => show(Topic::History),
            "futures" => show(Topic::Futures),
            "measures" => show(Topic::Measures),
            "help" => show(Topic::Help),
            _ if line.contains(":-") => Command::Perform(steps(line)?),
            _ => {
                let hint = closest(verb, verbs()).map_or_else(
                    || format!("`?{line}` would test it, and a belief is added with `+`; `help` lists the commands"),
                    |meant| format!("did you mean `{meant}`?"),
                );
                return Err(Diagnostic::error(format!("there is no command `{verb}`")).hint(hint).into());
            }
        })
    }
}

/// A plan or a rule becomes the step that adds it.
fn steps(line: &str) -> Parsed<Term> {
    let quoted = format!("{{ {line} }}").parse::<Term>();
    let quoted = quoted.as_ref().map(Term::unbraced);
    let is_plan = quoted.is_ok_and(|plan| plan.as_plan().is_some())
        && (line.contains("<-") || line.starts_with(['@', '^']) || line.starts_with("+!"));
    let step = match quoted.is_ok_and(|rule| rule.as_rule().is_some()) {
        _ if is_plan || line.starts_with("+!") => format!(".add_plan({{ {line} }})"),
        true => format!("+{{ {line} }}"),
        false => line.into(),
    };
    format!("{{ true; {step} }}").parse()
}

fn settings(text: &str) -> Parsed<Vec<(String, String)>> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let parts = text.split(|letter| {
        is_quoted ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        letter == ';' && !is_quoted
    });
    let setting = |part: &str| {
        let (name, value) = part.split_once('=').ok_or_else(|| misused("restart", part.trim()))?;
        Ok((name.trim().to_owned(), value.trim().to_owned()))
    };
    parts.filter(|part| !part.trim().is_empty()).map(setting).collect()
}

/// It may end with `@Position:Time`, to ask as of then.
fn why(text: &str) -> Parsed<Command> {
    let dated = text.rsplit_once('@').and_then(|(subject, cursor)| {
        let (position, time) = cursor.split_once(':')?;
        Some((subject.trim(), Some(Cursor { position: position.parse().ok()?, time: time.parse().ok()? })))
    });
    let (text, cursor) = dated.unwrap_or((text, None));
    let text = text.trim_end_matches('?');
    let subject = match text.strip_prefix("+!").or(text.strip_prefix('!')) {
        _ if text.is_empty() => Subject::Last,
        Some(goal) => Subject::Goal(goal.parse()?),
        None if text.starts_with('-') => return Err(misused("why", text)),
        None if text.starts_with('+') => Subject::Belief(text[1..].parse()?),
        None => Subject::Any(text.parse()?),
    };
    Ok(Command::Why(subject, cursor))
}

fn breakpoint(text: &str, chosen: Option<&str>) -> Parsed<Breakpoint> {
    let line = text.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)));
    Ok(match (text.strip_prefix("if "), line) {
        (Some(condition), _) => Breakpoint::Condition(chosen.map(str::to_owned), condition.parse()?),
        (_, Some((file, line))) => Breakpoint::Line { file: file.into(), line },
        _ if text.starts_with(['+', '-', '!', '^']) => {
            let trigger = text.split('(').next().unwrap_or(text);
            Breakpoint::Trigger(if text.starts_with('!') { format!("+{trigger}") } else { trigger.into() })
        }
        _ => Breakpoint::Label(text.trim_start_matches('@').into()),
    })
}
