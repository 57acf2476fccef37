//! Which views depend on which keys: a hash table of lists, in pages that forks share.

use mopsus_logic::{Chain, END, Link, Paged};

/// A view: its seat, and its place there.
pub(super) type Reader = (super::SeatId, u32);

#[derive(Clone, Debug)]
pub(super) struct Watchlist {
    buckets: Paged<Chain>,
    entries: Paged<Entry>,
    /// The first of the entries not in use, which are linked by `next`.
    vacant: u32,
}

#[derive(Clone, Debug)]
struct Entry {
    key: u32,
    reader: Reader,
    link: Link,
}

impl AsMut<Link> for Entry {
    fn as_mut(&mut self) -> &mut Link {
        &mut self.link
    }
}

impl Default for Watchlist {
    fn default() -> Watchlist {
        Watchlist { buckets: Paged::filled(Chain::EMPTY, 16), entries: Paged::default(), vacant: END }
    }
}

impl Watchlist {
    #[inline]
    fn bucket(&self, key: u32) -> u32 {
        ((u64::from(key) * u64::from(self.buckets.len())) >> 32) as u32
    }

    /// Gives the entry's place, for [`Watchlist::remove`].
    pub fn insert(&mut self, key: u32, reader: Reader) -> u32 {
        let (entry, mut place) = (Entry { key, reader, link: Link::DETACHED }, self.vacant);
        if place == END {
            place = self.entries.len();
            self.grow_if_full();
            self.entries.push(entry);
        } else {
            self.vacant = std::mem::replace(&mut self.entries[place], entry).link.next;
        }
        self.chain(place);
        place
    }

    fn chain(&mut self, place: u32) {
        let bucket = self.bucket(self.entries[place].key);
        self.buckets[bucket].insert(&mut self.entries, place, false);
    }

    /// No entry may be vacant.
    fn grow_if_full(&mut self) {
        if self.entries.len() >= self.buckets.len() {
            self.buckets = Paged::filled(Chain::EMPTY, self.buckets.len() * 4);
            (0..self.entries.len()).for_each(|place| self.chain(place));
        }
    }

    pub fn remove(&mut self, place: u32) {
        let bucket = self.bucket(self.entries[place].key);
        self.buckets[bucket].remove(&mut self.entries, place);
        self.entries[place].link.next = std::mem::replace(&mut self.vacant, place);
    }

    #[inline]
    pub fn readers(&self, key: u32) -> impl Iterator<Item = Reader> {
        let entry = |place: u32| (place != END).then(|| &self.entries[place]);
        let chain = std::iter::successors(entry(self.buckets[self.bucket(key)].first), move |last| {
            entry(last.link.next)
        });
        chain.filter(move |entry| entry.key == key).map(|entry| entry.reader)
    }
}
