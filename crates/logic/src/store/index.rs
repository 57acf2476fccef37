//! A hash index of a table, on some of its arguments.
//!
//! Invariant: each bucket lists its rows in the table's order. That holds because a row only ever
//! enters a table at one of its ends, or by an undo where it was.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::chain::{Chain, END, Link};
use crate::term::mix;
use crate::{Kind, Paged, Term};

/// A set of argument positions, one bit each. Arguments after the 32nd are never indexed.
pub(super) type Columns = u32;

pub(super) fn open_columns(args: &[Term]) -> Columns {
    args.iter().take(32).enumerate().fold(0, |open, (column, arg)| open | u32::from(arg.is_open()) << column)
}

#[inline(always)]
pub(super) fn ground_columns(args: &[Term]) -> Columns {
    u32::MAX.checked_shr(32 - args.len().min(32) as u32).unwrap_or(0) & !open_columns(args)
}

/// There is none if one of them is not ground.
#[inline(always)]
pub(super) fn hash_of(mut columns: Columns, args: &[Term]) -> Option<u32> {
    let mut hash = 0;
    while columns != 0 {
        let arg = &args[columns.trailing_zeros() as usize];
        if arg.is_open() {
            return None;
        }
        hash = mix(hash, arg.hash_code());
        columns &= columns - 1;
    }
    Some(hash)
}

/// What rows are hashed on.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Key {
    Columns(Columns),
    /// The places that lead, from argument to argument, to a part of one.
    Inner(ArrayVec<u8, 4>),
}

impl Key {
    /// For a goal with no ground argument: the first ground part inside one.
    pub fn inside(args: &[Term]) -> Option<Key> {
        fn find(args: &[Term], path: &mut ArrayVec<u8, 4>) -> bool {
            !path.is_full()
                && (0..=u8::MAX).zip(args).any(|(place, arg)| {
                    path.push(place);
                    !arg.is_open() || find(arg.args(), path) || path.pop().is_none()
                })
        }
        let mut path = ArrayVec::new();
        (find(args, &mut path) && path.len() > 1).then_some(Key::Inner(path))
    }

    /// There is none if these arguments have a variable there, and so may match any.
    #[inline(always)]
    fn hash(&self, args: &[Term]) -> Option<u32> {
        match self {
            Key::Columns(columns) => hash_of(*columns, args),
            Key::Inner(path) => hash_inside(path, args),
        }
    }
}

#[inline(never)]
fn hash_inside(path: &[u8], args: &[Term]) -> Option<u32> {
    let Some(part) = args.get(usize::from(path[0])) else { return Some(0) };
    match &path[1..] {
        rest if rest.is_empty() || part.bare().kind() != Kind::Structure => {
            (!part.is_open()).then(|| mix(0, part.hash_code()))
        }
        rest => hash_inside(rest, part.args()),
    }
}

#[derive(Clone, Debug)]
pub(super) struct Index {
    pub key: Key,
    buckets: Paged<Chain>,
    links: Paged<Entry>,
    /// Rows with a variable in the key, which may match any.
    pub wild: Vec<u32>,
    /// The table's next index. Readers add to this list, so that a query needs no write access.
    pub next: OnceLock<Box<Index>>,
}

/// With the hash at hand, a row that merely shares the bucket is passed over without reading it.
#[derive(Clone, Copy, Debug)]
struct Entry {
    link: Link,
    hash: u32,
}

impl AsMut<Link> for Entry {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut Link {
        &mut self.link
    }
}

impl Index {
    /// An index of `rows`, given in order, with room for row numbers below `capacity`.
    pub fn new<'a>(key: Key, capacity: u32, rows: impl Iterator<Item = (u32, &'a [Term])>) -> Index {
        let buckets = Paged::filled(Chain::EMPTY, capacity.next_power_of_two() * 2);
        let mut index =
            Index { key, buckets, links: Paged::default(), wild: Vec::new(), next: OnceLock::new() };
        rows.for_each(|(row, args)| index.insert(row, args, true));
        index
    }

    pub fn has_room_for(&self, row: u32) -> bool {
        row < self.buckets.len()
    }

    #[inline]
    fn bucket(&self, hash: u32) -> u32 {
        ((u64::from(hash) * u64::from(self.buckets.len())) >> 32) as u32
    }

    pub fn insert(&mut self, row: u32, args: &[Term], at_end: bool) {
        let Some(hash) = self.key.hash(args) else { return self.wild.push(row) };
        let entry = Entry { link: Link::DETACHED, hash };
        while self.links.len() <= row {
            self.links.push(entry);
        }
        self.links[row] = entry;
        let bucket = self.bucket(entry.hash);
        self.buckets[bucket].insert(&mut self.links, row, at_end);
    }

    /// Puts a row back, after those of its bucket that `precede` it.
    pub fn restore(&mut self, row: u32, args: &[Term], precedes: impl Fn(u32) -> bool) {
        self.insert(row, args, false);
        if self.key.hash(args).is_some() {
            let mut link = self.links[row].link;
            while link.next != END && precedes(link.next) {
                link = Link { previous: link.next, next: self.links[link.next].link.next };
            }
            self.remove(row, args);
            let bucket = self.bucket(self.links[row].hash);
            self.buckets[bucket].insert_at(&mut self.links, row, link);
        }
    }

    pub fn remove(&mut self, row: u32, args: &[Term]) {
        if !self.wild.is_empty() && self.key.hash(args).is_none() {
            return self.wild.retain(|&wild| wild != row);
        }
        let bucket = self.bucket(self.links[row].hash);
        self.buckets[bucket].remove(&mut self.links, row);
    }

    /// The first row with the hash of `args`.
    #[inline]
    pub fn first(&self, args: &[Term]) -> u32 {
        let hash = self.key.hash(args).unwrap_or_default();
        self.next_with(hash, self.buckets[self.bucket(hash)].first)
    }

    /// The next row with the hash of `row`.
    #[inline]
    pub fn after(&self, row: u32) -> u32 {
        let Entry { link, hash } = self.links[row];
        self.next_with(hash, link.next)
    }

    #[inline(always)]
    fn next_with(&self, hash: u32, mut row: u32) -> u32 {
        while row != END {
            let entry = &self.links[row];
            if entry.hash == hash {
                break;
            }
            row = entry.link.next;
        }
        row
    }
}
