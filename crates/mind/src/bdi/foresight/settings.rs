//! `mind foresight(Strategy)` and `problem` declarations.

use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Inquiry, Term, atom};
use mopsus_syntax::{Diagnostic, Span};

/// What to do about a problem in the future of the preferred plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Rank the plans, and simulate nothing.
    None,
    /// Give the goal up.
    One,
    /// Search for another way, leaving the preferred one near the present, midway, or far in the future.
    SolveP,
    SolveM,
    SolveF,
    Random,
}

const STRATEGIES: [(&str, Strategy); 6] = [
    ("none", Strategy::None),
    ("one", Strategy::One),
    ("solve_p", Strategy::SolveP),
    ("solve_m", Strategy::SolveM),
    ("solve_f", Strategy::SolveF),
    ("random", Strategy::Random),
];

impl Strategy {
    pub fn named(name: &str) -> Option<Strategy> {
        STRATEGIES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, strategy)| *strategy)
    }

    pub(super) fn of(name: &Term) -> Result<Strategy, String> {
        name.text().and_then(Strategy::named).ok_or_else(|| {
            format!("`{name}` is not a strategy; they are {}", STRATEGIES.map(|(name, _)| name).join(", "))
        })
    }
}

/// How an agent looks ahead.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pub strategy: Strategy,
    /// Steps in one future.
    pub horizon: u64,
    /// Steps in all the futures of one look.
    pub budget: u64,
    /// Steps in all the looks of the agent's life. Past that, its foreseen goals fail.
    pub allowance: u64,
    /// A future is followed only while it is at least this likely.
    pub certainty: f64,
    /// The ticks that a goal may take.
    pub deadline: Option<u64>,
    /// The `.world` file to imagine instead of the true world, as a string.
    pub model: Option<Term>,
    /// A list of those that are foreseen, unless all are.
    goals: Option<Term>,
}

/// The declarations of one program.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    /// Each answers with its head. The first whose condition holds counts.
    pub minds: Vec<Inquiry>,
    pub problems: Vec<Inquiry>,
}

impl Declared {
    pub const MIND: Form = Form {
        keyword: "mind",
        annots: &[
            "goals(List)",
            "horizon(Steps)",
            "budget(Steps)",
            "allowance(Steps)",
            "certainty(Least)",
            "deadline(Ticks)",
            "model(File)",
        ],
        has_body: false,
        may_be_wild: false,
    };
    pub const PROBLEM: Form = Form { keyword: "problem", annots: &[], has_body: false, may_be_wild: false };

    /// Checks as much of a `mind` declaration as is written out.
    pub fn check(declaration: &Declaration) -> Result<(), Box<Diagnostic>> {
        let head = declaration.head();
        let misused =
            || declaration.error("`foresight` is not used like this", "write `mind foresight(solve_m).`");
        let [strategy] = head.args_of(atom!("foresight")).ok_or_else(misused)?;
        let strategy = if strategy.is_open() { atom!("none") } else { strategy };
        let written = head.annots().iter().filter(|annot| !annot.is_open()).cloned();
        Outlook::read(
            &Term::structure(head.name(), [strategy.clone()]).annotated(written),
            declaration.span(),
        )
        .map(drop)
    }
}

impl Outlook {
    pub(super) fn of(strategy: Strategy) -> Outlook {
        Outlook {
            strategy,
            horizon: 2_000,
            budget: 50_000,
            allowance: u64::MAX,
            certainty: 0.0,
            deadline: None,
            model: None,
            goals: None,
        }
    }

    /// From the head of a declaration at `span`, with its bindings.
    pub(super) fn read(head: &Term, span: Span) -> Result<Outlook, Box<Diagnostic>> {
        let wrong = |title: String| Box::new(Diagnostic::error(title).at(span, ""));
        let mut outlook = Outlook::of(Strategy::of(&head.args()[0]).map_err(wrong)?);
        for annot in head.annots() {
            let (name, value) = (annot.functor().unwrap_or_default(), &annot.args()[0]);
            let needs = |what: &str| wrong(format!("`{name}` needs {what}, and has `{value}`"));
            let count = || {
                value
                    .as_number()
                    .filter(|count| *count >= 1.0)
                    .map(|count| count as u64)
                    .ok_or_else(|| needs("a number from 1 up"))
            };
            match name {
                "horizon" => outlook.horizon = count()?,
                "budget" => outlook.budget = count()?,
                "allowance" => outlook.allowance = count()?,
                "deadline" => outlook.deadline = Some(count()?),
                "certainty" => {
                    outlook.certainty = value
                        .as_number()
                        .filter(|least| (0.0..=1.0).contains(least))
                        .ok_or_else(|| needs("a number from 0 to 1"))?
                }
                "model" => {
                    outlook.model = Some(
                        value
                            .as_string()
                            .map(|_| value.clone())
                            .ok_or_else(|| needs("a file's name in quotes"))?,
                    )
                }
                _ if value.is_list() && value.items().all(Term::is_literal) => {
                    outlook.goals = Some(value.clone())
                }
                _ => return Err(needs("a list of goals")),
            }
        }
        Ok(outlook)
    }

    /// A bare name in `goals` stands for any arity.
    pub(super) fn foresees(&self, goal: &Term) -> bool {
        let names = |listed: &Term| goal.is_named_by(listed);
        self.strategy != Strategy::None && self.goals.as_ref().is_none_or(|goals| goals.items().any(names))
    }
}
