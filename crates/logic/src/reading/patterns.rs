//! The goal patterns of Hübner, Bordini and Wooldridge, which Jason has as directives. Each rewrites
//! the plans of its block, and puts others around them.

use crate::{Kind, Limits, Machine, PlanParts, Reader, Term, atom};
use mopsus_syntax::{Prefix, Span, TriggerKind};

use super::Clauses;

pub(super) const PATTERNS: [&str; 9] = ["dg", "bdg", "ebdg", "bc", "smc", "rc", "omc", "mg", "sga"];

/// `None` if the arguments do not fit the pattern.
pub(super) fn apply(name: &str, args: &[Term], span: Span, block: &mut Clauses) -> Option<()> {
    let (goal, others) = args.split_first()?;
    let g = goal.as_source();
    let based_on = |default: &str, block: &mut Clauses| match others {
        [inner] if matches!(name, "bc" | "mg") => apply(inner.functor()?, inner.args(), span, block),
        _ => apply(default, &args[..1], span, block),
    };
    let (before, after) = match (name, others) {
        // Declarative goal: achieved when believed.
        ("dg", []) => {
            rewrite_plans(block, goal, |_, _, plan| plan);
            (format!("+!{g} : {g}. +!{g} : .intend({g})."), format!("+{g} <- .succeed_goal({g})."))
        }
        // Backtracking: tries again after a failure.
        ("bdg", []) => (based_on("dg", block).map(|()| String::new())?, format!("-!{g} <- !{g}.")),
        // Exclusive backtracking: tries each plan once.
        ("ebdg", []) => {
            rewrite_plans(block, goal, once_only);
            let forget = format!(".abolish(p__f(_, {g}))");
            (
                format!("+!{g} : {g}."),
                format!("-!{g} <- !{g}. +{g} <- {forget}; .succeed_goal({g}). -{g} <- {forget}."),
            )
        }
        // Blind commitment: tries even when no plan applies.
        ("bc", [] | [_]) => (based_on("bdg", block).map(|()| String::new())?, format!("+!{g} <- !{g}.")),
        // Single-minded commitment: gives up when it believes the goal hopeless.
        ("smc", [hopeless]) => (
            based_on("bc", block).map(|()| String::new())?,
            format!("+{} <- .fail_goal({g}).", hopeless.as_source()),
        ),
        // Relativised commitment: stops when the motive goes.
        ("rc", [motive]) => (
            based_on("bc", block).map(|()| String::new())?,
            format!("-{} <- .succeed_goal({g}).", motive.as_source()),
        ),
        // Open-minded commitment: both.
        ("omc", [hopeless, motive]) => {
            based_on("bc", block)?;
            (
                String::new(),
                format!(
                    "+{} <- .drop_intention({g}). -{} <- .succeed_goal({g}).",
                    hopeless.as_source(),
                    motive.as_source()
                ),
            )
        }
        // Maintenance: starts out believed, and is achieved again whenever it is not.
        ("mg", [] | [_]) => {
            based_on("bc", block)?;
            block.beliefs.push((goal.clone(), span));
            (String::new(), format!("-{g} <- !{g}."))
        }
        // Sequenced adoption: one instance of a goal at a time. Its first two arguments are strings.
        ("sga", [context, queued]) => {
            let (trigger, context, g) = (goal.as_string()?, context.as_string()?, queued.as_source());
            let plans = [
                format!("{trigger} : not f__l(_) & ({context}) <- !f__g({g})."),
                format!("{trigger} : f__l(_) & ({context}) <- +f__l({g})."),
                format!("+!f__g({g}) <- +f__l({g}); !{g}; -f__l({g})."),
                format!("-!f__g({g}) <- -f__l({g})."),
                format!("-f__l({g}) : f__l({g}) <- !f__g({g})."),
            ];
            (String::new(), plans.join(" "))
        }
        _ => return None,
    };
    block.plans.splice(0..0, read_plans(&before, span)?);
    block.plans.extend(read_plans(&after, span)?);
    Some(())
}

fn read_plans(text: &str, span: Span) -> Option<Vec<(Term, Span)>> {
    let plans = mopsus_syntax::parse_plans(text).ok()?;
    Some(plans.iter().map(|plan| (Reader::default().plan(plan), span)).collect())
}

/// Given a plan's number, its goal, and its context and body, gives a new context and body.
type Rewrite = fn(usize, &Term, (Term, Term)) -> (Term, Term);

/// Makes each plan for `goal` end by testing it, after `change` has had it.
fn rewrite_plans(block: &mut Clauses, goal: &Term, change: Rewrite) {
    let mut machine = Machine::new(Limits::default(), 0);
    let mut number = 0;
    for (term, span) in &mut block.plans {
        let Some(plan) = term.as_plan() else { continue };
        let Some((TriggerKind::ACHIEVE, own)) = plan.trigger.as_trigger() else { continue };
        let mut session = machine.session(&[]);
        let imported = session.import(own);
        if session.matches(&imported, goal) {
            number += 1;
            let test = Term::step(Prefix::Test, own.clone(), Term::nil(), Term::origin(*span));
            let (context, body) =
                change(number, own, (plan.context.clone(), Term::body(plan.body.steps(), test)));
            *term = PlanParts { context: &context, body: &body, ..plan }.to_term();
        }
    }
}

fn once_only(number: usize, goal: &Term, (context, body): (Term, Term)) -> (Term, Term) {
    let tried = Term::structure(atom!("p__f"), [Term::count(number), goal.bare().clone()]);
    let untried = Term::compound(Kind::Not, [tried.clone()]);
    (Term::compound(Kind::And, [untried, context]), Term::step(Prefix::Add, tried, body, Term::nil()))
}
