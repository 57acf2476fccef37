//! The world, as its internal actions see it.

use mopsus_logic::builtins::{Fault, Outcome};
use mopsus_logic::{Call, SharedMap, Store, Term};
use mopsus_syntax::Span;
use rustc_hash::FxHashSet;

use crate::space::{Region, Spaces, Vacancies};
use crate::{Environment, Happening, World};

pub(crate) struct Scene<'a> {
    pub spaces: &'a Spaces,
    pub tick: u64,
    /// Where queries have searched, among the predicates that the machine watches.
    pub regions: Vec<Region>,
    /// Percepts, measures and drawings only read, and have none.
    pub backstage: Option<&'a mut Backstage>,
}

/// What bodies change beside the facts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Backstage {
    /// Of the body that is running.
    pub deeds: Vec<Deed>,
    pub tallies: SharedMap<Term, f64>,
    /// For each kind of agent, how many there have been.
    pub numbers: SharedMap<Term, u64>,
    /// The agents killed in this tick, whose actions no longer count.
    pub killed: FxHashSet<Term>,
    pub vacancies: Vacancies,
    pub environment: Option<Box<dyn Environment>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Tally(Term, f64),
    /// `number` is how many of its kind there had been.
    Birth {
        name: Term,
        kind: Term,
        file: Term,
        number: u64,
    },
    Death(Term),
}

impl<'a> Scene<'a> {
    pub fn reading(world: &'a World) -> Scene<'a> {
        Scene { spaces: &world.spaces, tick: world.tick, regions: Vec::new(), backstage: None }
    }

    pub fn backstage(&mut self) -> Result<&mut Backstage, Box<Fault>> {
        self.backstage
            .as_deref_mut()
            .ok_or_else(|| Fault::failed("only an action, an event or a plan can change the world"))
    }
}

impl Backstage {
    pub fn note(&mut self, deed: Deed, call: &mut Call) -> Outcome {
        self.deeds.push(deed);
        call.reserve(self.deeds.len() * size_of::<Deed>()).map(|()| true)
    }

    pub fn count_one(&mut self, kind: &Term) {
        *self.numbers.entry(kind.clone()).or_default() += 1;
    }

    /// The body at `span` has succeeded.
    pub fn commit(&mut self, span: Span, out: &mut Vec<Happening>) {
        for deed in self.deeds.drain(..) {
            match deed {
                Deed::Tally(name, amount) => *self.tallies.entry(name).or_default() += amount,
                Deed::Birth { name, kind, file, .. } => out.push(Happening::Born { name, kind, file, span }),
                Deed::Death(name) => {
                    self.killed.insert(name.clone());
                    out.push(Happening::Died(name));
                }
            }
        }
    }

    /// The body has failed, and the store's changes from `first_change` on are about to be undone.
    pub fn abandon(&mut self, first_change: usize, spaces: &Spaces, store: &Store) {
        for deed in self.deeds.drain(..).rev() {
            if let Deed::Birth { kind, number, .. } = deed {
                self.numbers.insert(kind, number);
            }
        }
        self.vacancies.rewind(first_change, spaces, store);
    }
}
