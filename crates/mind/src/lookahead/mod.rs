//! Lookahead (Liu and Schubert's self-motivated agents): the agent searches sequences of its own model
//! operators, and proposes the first step of each.

mod beam;
mod operator;
mod search;

pub(crate) use beam::Beam;
use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Asker, Inquiries, Inquiry, Notice, Term};
use mopsus_syntax::Diagnostic;
pub(crate) use operator::Operator;
use search::Search;

use crate::actions::Scope;
use crate::bdi::{Desk, Turn};
use crate::layers::Architecture;
use crate::policy::{Done, Moment, Offer, Proposal};
use crate::{Decision, Panel};

/// The declarations of one program.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    /// Each answers with its head. The first whose condition holds counts.
    pub minds: Vec<Inquiry>,
    pub operators: Vec<Operator>,
    /// Given an action, each answers with a score.
    pub heuristics: Vec<Inquiry>,
}

/// What searching has taken.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    /// Each is an action weighed in one state at one level.
    pub nodes: u64,
    /// Each is an outcome whose effects were applied.
    pub imagined: u64,
}

/// An action that applies now, and the best sequence after it.
type Rated = (Proposal, Vec<Term>);

impl Declared {
    pub const MIND: Form = Form {
        keyword: "mind",
        annots: &["price(Milliseconds)", "layer(Layer)"],
        has_body: false,
        may_be_wild: false,
    };
    pub const HEURISTIC: Form =
        Form { keyword: "heuristic", annots: &["value(Number)"], has_body: false, may_be_wild: true };

    pub fn add_heuristic(
        &mut self,
        declaration: &Declaration,
        inquiries: &mut Inquiries,
    ) -> Result<(), Box<Diagnostic>> {
        let missing = || {
            declaration
                .error("this heuristic has no value", "write `heuristic Action[value(V)] : Condition.`")
        };
        let (value, action) = (declaration.option("value").ok_or_else(missing)?, declaration.head().bare());
        self.heuristics.push(inquiries.condition(
            &[action],
            declaration.parts().conjuncts(),
            value,
            declaration.span(),
        ));
        Ok(())
    }
}

/// Does `work` with a search from the present, unless the mind is switched off.
fn searching<R: Default>(
    turn: &mut Turn,
    layer: Option<&Term>,
    work: impl FnOnce(Search) -> Done<R>,
) -> Done<R> {
    let declared = &turn.mind.library.declared.lookahead;
    let settings = match layer {
        Some(layer) => turn.settings_in(&declared.minds, Architecture::Lookahead, layer),
        None => turn.settings(&declared.minds),
    };
    let Some((head, span)) = settings else { return Ok(R::default()) };
    let beam = Beam::read(&head, span, &declared.operators)?;
    // Whatever an imagined effect does to the agent, or prints, is lost.
    let (mind, desk) = (&mut turn.mind.clone(), &mut Desk::default());
    let host = &mut Scope { mind, desk, society: turn.society, intention: None, event: None };
    let searched = Asker { machine: turn.machine, memory: turn.memory, host }
        .tentatively(|asker| work(Search::new(asker, declared, &beam)));
    turn.machine.notices.retain(|notice| matches!(notice, Notice::Warning(_)));
    turn.machine.notices.truncate(1);
    turn.relay(|| span);
    searched
}

/// The tree that it would search now.
pub(crate) fn panel(turn: &mut Turn) -> Option<Panel> {
    let mut panel = Panel::new("Lookahead from here", &["Action", "Step", "With what follows"]);
    searching(turn, None, |mut search| search.draw(0, 0, &mut panel)).ok().map(|()| panel)
}

/// The actions that apply now, best first.
pub(crate) fn offer(turn: &mut Turn, moment: &Moment) -> Done<Offer> {
    let is_recorded = turn.society.is_recorded();
    let (rated, Effort { nodes, imagined }) =
        searching(turn, Some(moment.layer), |search| search.run(moment, is_recorded))?;
    let effort = &mut turn.mind.policy().effort;
    (effort.nodes, effort.imagined) = (effort.nodes + nodes, effort.imagined + imagined);
    let mut options = Vec::with_capacity(rated.len());
    for (option, sequel) in rated {
        let numbers = || vec![("score", option.score)];
        turn.note_decision(|| Decision {
            numbers: numbers(),
            ..Decision::about("consider", &option.subject, sequel)
        });
        options.push(option);
    }
    Ok(Offer::of(options))
}
