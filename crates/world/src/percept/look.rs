//! Works out the stale views of one seat. It only reads the world, so any number of threads can.

use indexmap::IndexMap;
use mopsus_logic::{Asker, Difference, Literal, Machine, Memory, Term};
use mopsus_syntax::Diagnostic;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use triomphe::Arc;

use super::reads::{self, EACH_TICK, Shape};
use super::senses::Sense;
use super::{Belief, Seat, SeatId, View};
use crate::scene::Scene;
use crate::stage::relay;
use crate::{Happening, World};

/// A seat that is out to be looked from.
#[derive(Debug)]
pub struct Look {
    pub(super) id: SeatId,
    pub(super) seat: Arc<Seat>,
    /// A bit for each view that is stale. The last stands for all from there on.
    pub(super) stale: u64,
    pub(super) sequel: Option<Box<Sequel>>,
}

/// What is left for one thread to do after a look, if anything is.
#[derive(Debug, Default)]
pub(super) struct Sequel {
    /// Each view that read something else than last time, with its new keys.
    pub keys: SmallVec<[(u32, SmallVec<[u32; 4]>); 1]>,
    /// Those that the world does not know yet.
    pub shapes: Vec<Shape>,
    pub happenings: Vec<Happening>,
    /// Kept for the board, or for a trace.
    pub difference: Difference,
    /// The fact that it was a view of has been removed.
    pub is_gone: bool,
}

/// One thread's means of looking at a world.
pub struct Viewer<'a> {
    world: &'a World,
    machine: &'a mut Machine,
    memory: Memory,
    scene: Scene<'a>,
    beliefs: Vec<Belief>,
    keys: Vec<u32>,
    difference: Difference,
}

impl Look {
    /// Whose percepts these are, unless they are everyone's.
    pub fn agent(&self) -> Option<u32> {
        self.id.agent()
    }

    fn sequel(&mut self) -> &mut Sequel {
        self.sequel.get_or_insert_default()
    }
}

impl Drop for Viewer<'_> {
    fn drop(&mut self) {
        self.machine.watched = 0;
    }
}

impl<'a> Viewer<'a> {
    pub fn new(world: &'a World, machine: &'a mut Machine) -> Viewer<'a> {
        machine.watched = world.perception.watched;
        let (beliefs, keys, difference) = Default::default();
        Viewer {
            world,
            machine,
            memory: world.memory.clone(),
            scene: Scene::reading(world),
            beliefs,
            keys,
            difference,
        }
    }

    /// Brings the seat's views up to date, and tells how its percepts changed.
    pub fn look(&mut self, look: &mut Look) -> &Difference {
        self.difference.clear();
        let (senses, stale) = (look.seat.senses(&self.world.laws.senses), look.stale);
        for (place, sense) in (0..).zip(senses).filter(|(place, _)| stale & super::bit(*place) != 0) {
            let stream = u64::from(look.id.0) << 16 | u64::from(place) | 1 << 60;
            self.memory.random = self.world.stream(stream);
            self.machine.take_reads();
            if !self.solve(sense, place, look) {
                break;
            }
            self.compare(place, look);
        }
        if look.agent().is_none() || self.world.is_traced && !self.difference.is_empty() {
            look.sequel().difference = self.difference.clone();
        }
        &self.difference
    }

    /// Finds a view's beliefs. Tells whether that stayed within the limits.
    fn solve(&mut self, sense: &Sense, place: u32, look: &mut Look) -> bool {
        let Viewer { machine, memory, scene, beliefs, .. } = self;
        let (seed, mut happenings) = (&look.seat.seed, Vec::new());
        beliefs.clear();
        if sense.split.is_some() && memory.store.find(&Literal::new(seed, &memory.store.predicates)).is_none()
        {
            look.sequel().is_gone = true;
            return true;
        }
        let (mut asker, mut is_within_limits) = (Asker { machine, memory, host: scene }, true);
        for (source, own) in (0..).zip(&sense.sources) {
            asker.each(&own.solutions, &[seed], |term| {
                match term.is_open() || !term.is_literal() {
                    true if happenings.is_empty() => happenings.push(unfit(&term, own.solutions.span)),
                    true => {}
                    false => beliefs.push(Belief { term, source }),
                }
                true
            });
            is_within_limits &= !relay(asker.machine, own.solutions.span, false, &mut happenings);
        }
        let distinct = (beliefs.len() > 1 || sense.sources.iter().any(|own| own.forget.is_some()))
            .then(|| merge(beliefs));
        for old in &look.seat.views[place as usize].beliefs {
            let Some(forget) = &sense.sources[old.source as usize].forget else { continue };
            if distinct.as_ref().is_some_and(|distinct| !distinct.contains_key(old.term.bare()))
                && is_within_limits
            {
                beliefs.extend((!asker.holds(forget, &[seed, &old.term])).then(|| old.clone()));
                is_within_limits &= !relay(asker.machine, forget.span, false, &mut happenings);
            }
        }
        if !happenings.is_empty() {
            look.sequel().happenings.append(&mut happenings);
        }
        is_within_limits
    }

    /// Notes how the beliefs and reads just found differ from the view's.
    fn compare(&mut self, place: u32, look: &mut Look) {
        self.keys.clear();
        let reads = self
            .machine
            .lookups
            .drain(..)
            .map(reads::of_lookup)
            .chain(self.scene.regions.drain(..).map(reads::of_region));
        for (key, shape) in reads {
            self.keys.push(key);
            if !self.world.perception.shapes.contains(&shape) && !look.sequel().shapes.contains(&shape) {
                look.sequel().shapes.push(shape);
            }
        }
        if self.machine.take_reads().0 == u64::MAX {
            self.keys.splice(.., [EACH_TICK]);
        }
        self.keys.sort_unstable();
        self.keys.dedup();
        if !look.seat.views[place as usize].watches.iter().map(|watch| &watch.key).eq(&self.keys) {
            look.sequel().keys.push((place, SmallVec::from_slice(&self.keys)));
        }
        let View { beliefs: old, .. } = &look.seat.views[place as usize];
        if old[..] != self.beliefs[..] {
            self.difference.between(
                old.iter().map(|belief| &belief.term),
                self.beliefs.iter().map(|belief| &belief.term),
            );
            let own = &mut Arc::make_mut(&mut look.seat).views[place as usize].beliefs;
            own.clear();
            own.extend(self.beliefs.drain(..));
        }
    }
}

#[cold]
fn unfit(term: &Term, span: mopsus_syntax::Span) -> Happening {
    let warning = Diagnostic::warning(format!(
        "`{term}` is not perceived: a percept is a literal with no unbound variable"
    ));
    Happening::Report(warning.at(span, "").into())
}

/// Makes one belief of those that differ only in their annotations. Gives each bare literal's place.
fn merge(beliefs: &mut Vec<Belief>) -> IndexMap<Term, (), FxBuildHasher> {
    let mut distinct = IndexMap::with_capacity_and_hasher(beliefs.len(), FxBuildHasher);
    for next in 0..beliefs.len() {
        match distinct.insert_full(beliefs[next].term.bare().clone(), ()) {
            (place, None) => beliefs.swap(place, next),
            (place, Some(())) => {
                beliefs[place].term =
                    beliefs[place].term.annotated(beliefs[next].term.annots().iter().cloned())
            }
        }
    }
    beliefs.truncate(distinct.len());
    distinct
}
