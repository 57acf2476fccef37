//! The internal actions that need an agent. Those of pure logic are in [`mopsus_logic::builtins`].

mod beliefs;
mod goals;
mod inspect;
mod plans;
mod society;
mod talk;

use std::sync::LazyLock;

pub(crate) use inspect::unifier;
use mopsus_logic::builtins::{Callee, Catalog, Fault, Means, Outcome};
use mopsus_logic::{Call, Host, Reader, Term};
use mopsus_syntax::TriggerKind;
pub(crate) use plans::{add_plans, labelled_with, relevant_plans, remove_plans};

use crate::bdi::{Command, Desk, Intention, Mind, Occasion};
use crate::{Effect, Request, Society};

/// The agent, as an internal action sees it.
pub(crate) struct Scope<'a> {
    pub mind: &'a mut Mind,
    pub desk: &'a mut Desk,
    pub society: &'a dyn Society,
    /// The intention whose step this is, or whose event. It is out of the agenda meanwhile.
    pub intention: Option<&'a Intention>,
    /// The event whose plan is being chosen.
    pub event: Option<Occasion<'a>>,
}

pub(crate) type Run = fn(&mut Scope, &mut Call, &[Term]) -> Outcome;

static ACTIONS: LazyLock<(Catalog, Vec<Run>)> = LazyLock::new(|| {
    let (mut catalog, mut runs) = (Catalog::pure(), Vec::new());
    catalog.hints = &[(
        &[".tick", ".tally", ".agent", ".near", ".around", ".distance", ".path", ".random_free"],
        "only a world has it; the world can tell an agent what it finds by `percept`",
    )];
    for family in [
        &beliefs::BELIEFS,
        &talk::TALK,
        &goals::GOALS,
        &inspect::INSPECT,
        &plans::PLANS,
        &society::SOCIETY,
        &crate::bdi::foresight::FUTURE,
        &crate::knowledge::KNOWLEDGE,
        &crate::policy::POLICY,
        &crate::skills::SKILLS,
    ] {
        catalog.add(family, |&run| {
            runs.push(run);
            Means::Call(Callee::Host(runs.len() as u32 - 1))
        });
    }
    (catalog, runs)
});

/// Every internal action that an agent can call.
pub fn catalog() -> &'static Catalog {
    &ACTIONS.0
}

impl Host for Scope<'_> {
    fn catalog(&self) -> &'static Catalog {
        catalog()
    }

    fn perform(&mut self, action: u32, call: &mut Call, args: &[Term]) -> Outcome {
        call.reads_anything();
        ACTIONS.1[action as usize](self, call, args)
    }
}

impl Scope<'_> {
    fn order(&mut self, command: Command) -> Outcome {
        self.desk.commands.push(command);
        Ok(true)
    }

    #[inline]
    pub(crate) fn emit(&mut self, effect: Effect) {
        self.desk.effects.push((self.mind.id, effect));
    }

    fn request(&mut self, request: Request) -> Outcome {
        self.emit(Effect::Request(request.into()));
        self.desk.ends_turn = true;
        Ok(true)
    }
}

/// A trigger given as a term, or as a string that holds one.
fn trigger_argument(
    bindings: &mut mopsus_logic::Bindings,
    arg: &Term,
) -> Result<(TriggerKind, Term), Box<Fault>> {
    let parsed = arg.as_string().and_then(|text| mopsus_syntax::parse_trigger(text).ok());
    let term =
        parsed.map_or_else(|| arg.clone(), |trigger| bindings.import(&Reader::default().trigger(&trigger)));
    let (kind, literal) =
        term.as_trigger().ok_or_else(|| Fault::expected("a trigger, such as `{ +!goal }`", arg))?;
    Ok((kind, literal.clone()))
}
