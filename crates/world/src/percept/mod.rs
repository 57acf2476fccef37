//! Percepts, kept up to date at a cost that follows what changed.
//!
//! A *view* holds the beliefs that one sense gives one agent, or everyone, with the keys of all that its
//! condition read to find them. A changed fact makes stale the views that hold one of its keys, and only
//! those look again. The views of one agent, or one shared view, make a *seat*.

mod look;
mod reads;
mod senses;
mod watchlist;

use indexmap::IndexMap;
pub use look::{Look, Viewer};
use mopsus_logic::{Board, Change, Difference, Paged, SharedMap, Store, Term};
use reads::{EACH_TICK, Shape};
use rustc_hash::{FxBuildHasher, FxHashSet};
use senses::Sense;
pub(crate) use senses::Senses;
use smallvec::SmallVec;
use triomphe::Arc;
use watchlist::Watchlist;

use crate::{Happening, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct Perception {
    /// Those of agents by their numbers, and then the shared ones.
    places: [Paged<Place>; 2],
    /// The shared seats, by sense and seed.
    shared: SharedMap<(u32, Term), SeatId>,
    vacant: Paged<SeatId>,
    /// The seats that have stale views.
    stale: Vec<SeatId>,
    watchlist: Watchlist,
    /// The [`mopsus_logic::Pred::bit`]s of the predicates whose reads have keys. Most others never change.
    watched: u64,
    shapes: Vec<Shape>,
    /// For each shared percept, how many views give it.
    support: SharedMap<Term, u32>,
    board: Arc<Board>,
}

/// An agent's number or, with the top bit set, a shared seat's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SeatId(u32);

const SHARED: u32 = 1 << 31;

#[derive(Clone, Debug)]
struct Place {
    /// `None` once it is given up, and while it is out for a look.
    seat: Option<Arc<Seat>>,
    stale: u64,
}

#[derive(Clone, Debug)]
struct Seat {
    seed: Term,
    /// Its place in [`Senses::shared`].
    shared_sense: Option<u32>,
    views: SmallVec<[View; 1]>,
}

#[derive(Clone, Debug, Default)]
struct View {
    beliefs: SmallVec<[Belief; 1]>,
    /// By key.
    watches: SmallVec<[Watch; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
struct Belief {
    term: Term,
    /// Its place in [`Sense::sources`].
    source: u32,
}

#[derive(Clone, Copy, Debug)]
struct Watch {
    key: u32,
    /// In the watchlist.
    entry: u32,
}

fn bit(view: u32) -> u64 {
    1 << view.min(63)
}

impl SeatId {
    fn agent(self) -> Option<u32> {
        (self.0 < SHARED).then_some(self.0)
    }
}

impl Seat {
    fn senses<'a>(&self, senses: &'a Senses) -> &'a [Sense] {
        self.shared_sense
            .map_or(&senses.personal, |place| std::slice::from_ref(&senses.shared[place as usize]))
    }
}

impl Perception {
    pub fn new(watched: u64) -> Perception {
        Perception { watched, ..Perception::default() }
    }

    #[inline]
    fn place(&mut self, id: SeatId) -> &mut Place {
        &mut self.places[(id.0 / SHARED) as usize][id.0 % SHARED]
    }

    #[inline]
    fn make_stale(&mut self, id: SeatId, views: u64) {
        let place = self.place(id);
        let was_fresh = place.stale == 0;
        place.stale |= views;
        self.stale.extend(was_fresh.then_some(id));
    }

    pub fn enter(&mut self, name: &Term, senses: &Senses) {
        let views = senses.personal.iter().map(|_| View::default()).collect();
        let id = SeatId(self.places[0].len());
        self.places[0].push(Place {
            seat: Some(Arc::new(Seat { seed: name.clone(), shared_sense: None, views })),
            stale: 0,
        });
        if !senses.personal.is_empty() {
            self.make_stale(id, u64::MAX);
        }
    }

    /// Takes the next number for an agent that is not there.
    pub fn pass_over(&mut self) {
        self.places[0].push(Place { seat: None, stale: 0 });
    }

    pub fn leave(&mut self, agent: u32) {
        let seat = self.place(SeatId(agent)).seat.take();
        seat.iter()
            .flat_map(|seat| &seat.views)
            .flat_map(|view| &view.watches)
            .for_each(|watch| self.watchlist.remove(watch.entry));
    }

    pub fn is_stale(&self) -> bool {
        !self.stale.is_empty()
    }

    /// Some view must look again at each tick.
    pub fn drifts(&self) -> bool {
        self.watchlist.readers(EACH_TICK).next().is_some()
    }

    /// Makes the shared seats for the facts that a world starts with.
    pub fn open(&mut self, senses: &Senses, store: &Store) {
        for (place, sense) in (0..).zip(&senses.shared) {
            match sense.split {
                Some(pred) => store.rows(pred).for_each(|(_, row)| self.touch_shared(place, &row.term)),
                None => self.touch_shared(place, &Term::nil()),
            }
        }
    }

    /// Makes a shared view stale, first making it if there is none.
    fn touch_shared(&mut self, sense: u32, seed: &Term) {
        let key = (sense, seed.clone());
        let id = self.shared.get(&key).copied().unwrap_or_else(|| {
            let id = self.vacant.pop().unwrap_or_else(|| {
                self.places[1].push(Place { seat: None, stale: 0 });
                SeatId(SHARED + self.places[1].len() - 1)
            });
            let seat =
                Seat { seed: seed.clone(), shared_sense: Some(sense), views: [View::default()].into() };
            self.place(id).seat = Some(Arc::new(seat));
            self.shared.insert(key, id);
            id
        });
        self.make_stale(id, u64::MAX);
    }

    /// `crowded` holds the keys already touched that have many readers, so that many changes do not cost as much again.
    #[inline]
    fn touch(&mut self, key: u32, crowded: &mut FxHashSet<u32>) {
        let Perception { places, stale, watchlist, .. } = self;
        for (count, (id, view)) in watchlist.readers(key).enumerate() {
            if count == 8 && !crowded.insert(key) {
                return;
            }
            let place = &mut places[(id.0 / SHARED) as usize][id.0 % SHARED];
            stale.extend((place.stale == 0).then_some(id));
            place.stale |= bit(view);
        }
    }

    /// A predicate that was not seen to be changeable has changed, and nobody's reads of it have keys.
    #[cold]
    fn watch(&mut self, bits: u64) {
        self.watched |= bits;
        for (base, count) in [(0, self.places[0].len()), (SHARED, self.places[1].len())] {
            (base..base + count).for_each(|id| self.make_stale(SeatId(id), u64::MAX));
        }
    }

    /// Puts a seat back, and changes the watchlist to what its views now read.
    fn settle(&mut self, Look { id, mut seat, sequel, .. }: Look, out: &mut Vec<Happening>) -> Difference {
        let look::Sequel { keys, shapes, mut happenings, difference, is_gone } =
            sequel.map(|sequel| *sequel).unwrap_or_default();
        out.append(&mut happenings);
        for shape in shapes {
            if !self.shapes.contains(&shape) {
                self.shapes.push(shape);
            }
        }
        for (view, keys) in keys {
            let watches = &mut Arc::make_mut(&mut seat).views[view as usize].watches;
            let old = std::mem::take(watches);
            old.iter()
                .filter(|watch| keys.binary_search(&watch.key).is_err())
                .for_each(|watch| self.watchlist.remove(watch.entry));
            watches.extend(keys.into_iter().map(
                |key| match old.binary_search_by_key(&key, |watch| watch.key) {
                    Ok(kept) => old[kept],
                    Err(_) => Watch { key, entry: self.watchlist.insert(key, (id, view)) },
                },
            ));
        }
        match seat.shared_sense.filter(|_| is_gone) {
            Some(sense) => {
                self.shared.remove(&(sense, seat.seed.clone()));
                self.vacant.push(id);
            }
            None => self.place(id).seat = Some(seat),
        }
        difference
    }

    /// Makes the next edition of the board, if the shared views' changes come to anything.
    fn publish(&mut self, differences: &[Difference]) {
        let mut was_there = IndexMap::<&Term, bool, FxBuildHasher>::default();
        for Difference { removed, added } in differences {
            for (percept, change) in
                removed.iter().zip(std::iter::repeat(-1)).chain(added.iter().zip(std::iter::repeat(1)))
            {
                let count = self.support.entry(percept.clone()).or_default();
                was_there.entry(percept).or_insert(*count > 0);
                *count = count.wrapping_add_signed(change);
            }
        }
        let mut news = Difference::default();
        for (percept, was_there) in was_there {
            if self.support[percept] == 0 {
                self.support.remove(percept);
                news.removed.extend(was_there.then(|| percept.clone()));
            } else if !was_there {
                news.added.push(percept.clone());
            }
        }
        if !news.is_empty() {
            self.board = Arc::new(self.board.after(news));
        }
    }
}

impl World {
    /// Ends the store's journal, once all who follow it have read it.
    pub(crate) fn take_journal(&mut self) -> Vec<Change> {
        self.backstage.vacancies.rewind(0, &self.spaces, &self.memory.store);
        self.memory.store.renew_journal()
    }

    /// Makes stale the views that the changes so far bear on.
    pub(crate) fn note_changes(&mut self) {
        let (changes, shapes, mut crowded) =
            (self.take_journal(), self.perception.shapes.clone(), FxHashSet::default());
        let perception = &mut self.perception;
        let unwatched =
            changes.iter().fold(0, |bits, change| bits | change.pred().bit()) & !perception.watched;
        if unwatched != 0 {
            perception.watch(unwatched);
        }
        for change in &changes {
            for shape in shapes.iter().filter(|shape| shape.pred == change.pred()) {
                shape.each_key(&change.fact, &self.spaces, |key| perception.touch(key, &mut crowded));
            }
            for (place, _) in
                (0..).zip(&self.laws.senses.shared).filter(|(_, sense)| sense.split == Some(change.pred()))
            {
                perception.touch_shared(place, &change.fact);
            }
        }
    }

    /// Takes out the seats that a tick has made stale, those of agents first and in order. Each needs a
    /// [`Viewer::look`], and then [`World::end_looks`].
    pub fn start_looks(&mut self) -> Vec<Look> {
        self.note_changes();
        self.perception.touch(EACH_TICK, &mut FxHashSet::default());
        let stale = std::mem::take(&mut self.perception.stale);
        self.take_out(stale)
    }

    /// As [`World::start_looks`], between ticks, for just the agents from `first` on.
    pub fn start_first_looks(&mut self, first: u32) -> Vec<Look> {
        self.note_changes();
        let newcomers = self
            .perception
            .stale
            .extract_if(.., |id| id.agent().is_some_and(|agent| agent >= first))
            .collect();
        self.take_out(newcomers)
    }

    fn take_out(&mut self, mut stale: Vec<SeatId>) -> Vec<Look> {
        stale.sort_unstable();
        let take = |id| {
            let place = self.perception.place(id);
            let stale = std::mem::take(&mut place.stale);
            Some(Look { id, seat: place.seat.take()?, stale, sequel: None })
        };
        stale.into_iter().filter_map(take).collect()
    }

    pub fn end_looks(&mut self, looks: impl Iterator<Item = Look>, out: &mut Vec<Happening>) {
        let mut shared = Vec::new();
        for look in looks {
            let agent = look.agent();
            let difference = self.perception.settle(look, out);
            match agent {
                _ if difference.is_empty() => {}
                Some(agent) => out.push(Happening::Perceived { agent: Some(agent), difference }),
                None => shared.push(difference),
            }
        }
        let last = self.perception.board.clone();
        self.perception.publish(&shared);
        if self.is_traced && !Arc::ptr_eq(&last, self.board()) {
            out.push(Happening::Perceived { agent: None, difference: self.board().news().clone() });
        }
    }

    /// What every agent perceives.
    pub fn board(&self) -> &Arc<Board> {
        &self.perception.board
    }

    /// The head of each declaration of the percepts on the board.
    pub fn shared_heads(&self) -> impl Iterator<Item = &Term> + Clone {
        self.laws.senses.shared.iter().map(|sense| &sense.head)
    }

    /// What one agent perceives beside the board.
    pub fn percepts_of(&self, agent: u32) -> impl Iterator<Item = &Term> {
        let views = self.perception.places[0][agent].seat.iter().flat_map(|seat| &seat.views);
        views.flat_map(|view| &view.beliefs).map(|belief| &belief.term)
    }
}
