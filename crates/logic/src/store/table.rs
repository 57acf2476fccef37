//! The facts and rules of one predicate, in Jason's order.

use std::sync::OnceLock;

use super::chain::{Chain, END, Link};
use super::index::{Columns, Index, Key, ground_columns, open_columns};
use super::tiles::{Tiles, Tiling};
use super::{Annots, Row};
use crate::{Digest, Kind, Paged, Term};

/// Up to this many rows, scanning beats hashing.
const FEW: u32 = 8;

#[derive(Clone, Debug)]
pub(crate) struct Table {
    slots: Paged<Slot>,
    order: Chain,
    /// The first of the vacant slots, which are linked by `next`.
    vacant: u32,
    len: u32,
    insertions: i64,
    open_rows: u32,
    /// Each row that it has had is a fact that `p(_, _)` matches.
    pub is_plain: bool,
    /// Where any row has had a variable.
    open_columns: Columns,
    indexes: OnceLock<Box<Index>>,
    tiles: OnceLock<Box<Tiles>>,
    /// The sum of its rows' digests, kept up from when it is first asked for.
    digest: OnceLock<Digest>,
}

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub row: Row,
    /// Rises along the table's order and is never reused. Zero if the slot is vacant.
    pub rank: i64,
    link: Link,
}

impl Slot {
    #[inline(always)]
    pub fn next(&self) -> u32 {
        self.link.next
    }
}

impl AsMut<Link> for Slot {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut Link {
        &mut self.link
    }
}

impl Default for Table {
    fn default() -> Table {
        Table {
            slots: Paged::default(),
            order: Chain::EMPTY,
            vacant: END,
            len: 0,
            insertions: 0,
            open_rows: 0,
            is_plain: true,
            open_columns: 0,
            indexes: OnceLock::new(),
            tiles: OnceLock::new(),
            digest: OnceLock::new(),
        }
    }
}

impl Table {
    #[inline(always)]
    pub fn slot(&self, row: u32) -> &Slot {
        &self.slots[row]
    }

    /// Its row, if it has just one.
    #[inline(always)]
    pub fn only(&self) -> Option<&Row> {
        (self.len == 1).then(|| &self.slot(self.order.first).row)
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| self.rows().map(|(_, row)| row.digest()).sum())
    }

    /// Keeps the digest in step with a row that comes or goes.
    #[inline(always)]
    pub fn count(&mut self, row: &Row, change: fn(&mut Digest, Digest)) {
        self.digest.get_mut().into_iter().for_each(|sum| change(sum, row.digest()));
    }

    pub fn annots_mut(&mut self, row: u32) -> &mut Annots {
        self.digest.take();
        &mut self.slots[row].row.annots
    }

    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = (u32, &Row)> {
        let mut next = self.order.first;
        std::iter::from_fn(move || {
            let (row, slot) = (next != END).then(|| (next, self.slot(next)))?;
            next = slot.next();
            Some((row, &slot.row))
        })
    }

    /// Gives the row's place.
    #[inline]
    pub fn insert(&mut self, row: Row, at_end: bool) -> u32 {
        self.insertions += 1;
        let rank = if at_end { self.insertions } else { -self.insertions };
        self.is_plain &= row.rule.is_none() && !row.term.args().iter().any(Term::is_foreign);
        if row.term.is_open() {
            self.open_rows += 1;
            self.open_columns |= open_columns(row.term.args());
        }
        let place = if self.vacant == END { self.slots.len() } else { self.vacant };
        if self.indexes.get().is_some_and(|oldest| !oldest.has_room_for(place)) {
            // The next query builds what it needs again, larger.
            self.indexes.take();
        }
        if self.tiles.get().is_some_and(|oldest| !oldest.has_room_for(place)) {
            self.tiles.take();
        }
        self.each_index(|index| index.insert(place, row.term.args(), at_end));
        self.each_tiling(|tiles| tiles.insert(&row.term));

        let slot = Slot { row, rank, link: Link::DETACHED };
        if self.vacant == END {
            self.slots.push(slot);
        } else {
            self.vacant = std::mem::replace(&mut self.slots[place], slot).next();
        }
        self.order.insert(&mut self.slots, place, at_end);
        self.len += 1;
        place
    }

    /// Undoes the latest [`Table::remove`] that has not been undone.
    pub fn restore(&mut self, place: u32, slot: Slot) {
        debug_assert_eq!(place, self.vacant);

        let (link, rank, term) = (slot.link, slot.rank, slot.row.term.clone());
        self.vacant = std::mem::replace(&mut self.slots[place], slot).next();
        self.order.insert_at(&mut self.slots, place, link);
        self.len += 1;
        self.open_rows += u32::from(term.is_open());
        self.each_tiling(|tiles| tiles.insert(&term));
        let mut next = self.indexes.get_mut();
        while let Some(index) = next {
            index.restore(place, term.args(), |other| self.slots[other].rank < rank);
            next = index.next.get_mut();
        }
    }

    /// Gives the table's only row a new term, as if it were removed and added again, if it is a fact with
    /// just these annotations. If so, `term` is left with the old one.
    #[inline(always)]
    pub fn replace_only(&mut self, term: &mut Term, annots: &Annots) -> bool {
        if self.len != 1 || self.indexes.get().is_some() || self.tiles.get().is_some() {
            return false;
        }
        let slot = &mut self.slots[self.order.first];
        match (&slot.row.rule, &slot.row.annots, annots) {
            (None, Annots::One(old), Annots::One(new)) if old == new => {
                self.insertions += 1;
                slot.rank = -self.insertions;
                self.is_plain &= !term.args().iter().any(Term::is_foreign);
                if self.digest.get().is_some() {
                    self.digest.take();
                }
                std::mem::swap(&mut slot.row.term, term);
                true
            }
            _ => false,
        }
    }

    #[inline]
    pub fn remove(&mut self, place: u32) -> Slot {
        self.order.remove(&mut self.slots, place);
        let row = Row { term: Term::nil(), annots: Annots::None, rule: None };
        let vacant = Slot { row, rank: 0, link: Link { previous: END, next: self.vacant } };
        let slot = std::mem::replace(&mut self.slots[place], vacant);
        self.vacant = place;
        self.len -= 1;
        self.open_rows -= u32::from(slot.row.term.is_open());
        self.each_index(|index| index.remove(place, slot.row.term.args()));
        self.each_tiling(|tiles| tiles.remove(&slot.row.term));

        slot
    }

    #[inline(always)]
    fn each_tiling(&mut self, mut update: impl FnMut(&mut Tiles)) {
        let mut next = self.tiles.get_mut();
        while let Some(tiles) = next {
            update(tiles);
            next = tiles.next.get_mut();
        }
    }

    #[inline]
    pub fn tiles(&self, tiling: Tiling) -> &Tiles {
        let facts = || self.rows().map(|(_, row)| &row.term);
        let mut next = &self.tiles;
        loop {
            let tiles = next.get_or_init(|| Box::new(Tiles::new(tiling, self.slots.len(), facts())));
            if tiles.tiling == tiling {
                return tiles;
            }
            next = &tiles.next;
        }
    }

    #[inline(always)]
    fn each_index(&mut self, mut update: impl FnMut(&mut Index)) {
        let mut next = self.indexes.get_mut();
        while let Some(index) = next {
            update(index);
            next = index.next.get_mut();
        }
    }

    /// Prepares to find the rows that may match a goal with these arguments.
    #[inline(always)]
    pub fn search<'a>(&'a self, args: &'a [Term]) -> Search<'a> {
        let has_key = self.len > FEW && !args.iter().all(Term::is_variable);
        Search { table: self, args, index: if has_key { self.index_for(args) } else { None } }
    }

    #[inline(never)]
    fn index_for(&self, args: &[Term]) -> Option<&Index> {
        let useless = if self.open_rows > FEW { self.open_columns } else { 0 };
        let columns = ground_columns(args) & !useless;
        let key = match columns {
            0 if self.open_rows > FEW => return None,
            0 => Key::inside(args)?,
            _ => Key::Columns(columns),
        };
        let rows = || self.rows().map(|(place, row)| (place, row.term.args()));
        let mut next = &self.indexes;
        loop {
            let index = next.get_or_init(|| Box::new(Index::new(key.clone(), self.slots.len(), rows())));
            if index.key == key {
                return Some(index);
            }
            next = &index.next;
        }
    }
}

/// Finds, in order, the rows that do not clash with a goal. Each method gives a row or [`END`].
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    table: &'a Table,
    args: &'a [Term],
    index: Option<&'a Index>,
}

impl<'a> Search<'a> {
    #[inline(always)]
    pub fn first(self) -> u32 {
        match self.index {
            None => self.scan(self.table.order.first),
            Some(index) if index.wild.is_empty() => self.scan(index.first(self.args)),
            Some(_) => self.after_rank(i64::MIN),
        }
    }

    /// `row` must be one that this goal has found, and that is still there.
    #[inline(always)]
    pub fn after(self, row: u32, slot: &Slot) -> u32 {
        match self.index {
            None => self.scan(slot.next()),
            Some(index) if index.wild.is_empty() => self.scan(index.after(row)),
            Some(index) if index.wild.contains(&row) => self.after_rank(slot.rank),
            Some(index) => self.earlier_wild(self.scan(index.after(row)), slot.rank),
        }
    }

    /// For when the place of the last row found is lost. This starts again from the front.
    #[inline(never)]
    pub fn after_rank(self, rank: i64) -> u32 {
        let mut row = self.index.map_or(self.table.order.first, |index| index.first(self.args));
        while row != END && self.table.slot(row).rank <= rank {
            row = self.index.map_or(self.table.slot(row).next(), |index| index.after(row));
        }
        self.earlier_wild(self.scan(row), rank)
    }

    /// The first of `keyed` and the wild rows that come after `rank`.
    #[inline(never)]
    fn earlier_wild(self, keyed: u32, rank: i64) -> u32 {
        let rank_of = |row: u32| self.table.slot(row).rank;
        let wild = self.index.iter().flat_map(|index| &index.wild).copied();
        let wild = wild.filter(|&row| rank_of(row) > rank && self.admits(&self.table.slot(row).row));
        wild.chain((keyed != END).then_some(keyed)).min_by_key(|&row| rank_of(row)).unwrap_or(END)
    }

    #[inline(always)]
    fn scan(self, mut row: u32) -> u32 {
        while row != END {
            let slot = self.table.slot(row);
            if self.admits(&slot.row) {
                break;
            }
            row = self.index.map_or(slot.next(), |index| index.after(row));
        }
        row
    }

    #[inline(always)]
    pub fn admits(self, row: &Row) -> bool {
        let fields = row.term.args();
        for (arg, field) in self.args.iter().zip(fields) {
            if clash(arg, field) {
                return false;
            }
        }
        true
    }

    pub fn rows(self) -> impl Iterator<Item = (u32, &'a Row)> {
        let mut last: Option<(u32, &Slot)> = None;
        std::iter::from_fn(move || {
            let row = last.map_or_else(|| self.first(), |(row, slot)| self.after(row, slot));
            let slot = (row != END).then(|| self.table.slot(row))?;
            last = Some((row, slot));
            Some((row, &slot.row))
        })
    }
}

impl Term {
    /// A quick look that may show that this literal cannot unify with one that has these arguments.
    #[inline]
    pub fn clashes_with<'a>(&self, args: impl IntoIterator<Item = &'a Term>) -> bool {
        self.args().iter().zip(args).any(|(own, arg)| clash(own, arg))
    }
}

/// A quick look that may show that two terms cannot unify. It never errs in saying so.
#[inline(always)]
pub(crate) fn clash(one: &Term, other: &Term) -> bool {
    if one.bits() == other.bits() || one.is_variable() || other.is_variable() {
        return false;
    }
    match (one.is_open_node(), other.is_open_node()) {
        (false, false) => one.is_number() || other.is_number() || one.hash_code() != other.hash_code(),
        _ => match (one.kind(), other.kind()) {
            (Kind::Cons, Kind::Cons) => false,
            (Kind::Structure, Kind::Structure) => {
                let (name, other_name) = (&one.parts()[0], &other.parts()[0]);
                one.parts().len() != other.parts().len()
                    || !name.is_open() && !other_name.is_open() && name.hash_code() != other_name.hash_code()
            }
            (kind, other_kind) => {
                (kind.is_plain() || one.is_number()) && (other_kind.is_plain() || other.is_number())
            }
        },
    }
}
