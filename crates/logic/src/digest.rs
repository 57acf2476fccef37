//! 64-bit hashes of content, by which states are recognised. They are the same on every machine.

use std::iter::Sum;
use std::ops::{Add, AddAssign, SubAssign};

use crate::random::scramble;
use crate::{Kind, Term};

/// Below this depth, a term's own 32-bit hash stands for it. One that shares its parts could be huge.
const DEEPEST: u32 = 8;

/// `and` takes in more, in order. Adding digests makes one of a set, which subtracting takes a member from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digest(u64);

impl Digest {
    pub fn of(term: &Term) -> Digest {
        Digest::default().and_term(term)
    }

    #[inline]
    pub fn and(self, more: impl Into<u64>) -> Digest {
        Digest(scramble(self.0.wrapping_add(0x9E37_79B9_7F4A_7C15) ^ more.into()))
    }

    #[inline]
    pub fn and_text(self, text: &str) -> Digest {
        // Up to seven bytes follow a 1, which tells how many there are.
        let (mut digest, mut word) = (self, 1u64);
        for &byte in text.as_bytes() {
            if word >> 56 != 0 {
                (digest, word) = (digest.and(word), 1);
            }
            word = word << 8 | u64::from(byte);
        }
        digest.and(word)
    }

    #[inline]
    pub fn and_term(self, term: &Term) -> Digest {
        self.and_within(term, DEEPEST)
    }

    pub fn and_all<'a>(self, terms: impl Iterator<Item = &'a Term>) -> Digest {
        terms.fold(self, Digest::and_term)
    }

    #[inline(always)]
    fn and_within(self, term: &Term, depth: u32) -> Digest {
        match (term.as_number(), term.text()) {
            (Some(number), _) => self.and(number.to_bits()),
            (_, Some(text)) => Digest(self.0 ^ u64::from(term.hash_code()) << 32).and_text(text),
            _ => Digest(self.0 ^ u64::from(term.hash_code())).and_parts(term, depth),
        }
    }

    fn and_parts(self, term: &Term, depth: u32) -> Digest {
        let inner = |digest: Digest, part: &Term| digest.and_within(part, depth - 1);
        match term.kind() {
            _ if depth == 0 || term.parts().is_empty() => self.and(0u64),
            Kind::Cons => term.items().fold(self, inner),
            kind => kind.meaning(term.parts()).iter().fold(self, inner),
        }
    }
}

impl From<Digest> for u64 {
    fn from(digest: Digest) -> u64 {
        digest.0
    }
}

impl Add for Digest {
    type Output = Digest;

    fn add(self, other: Digest) -> Digest {
        Digest(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Digest {
    fn add_assign(&mut self, other: Digest) {
        *self = *self + other;
    }
}

impl SubAssign for Digest {
    fn sub_assign(&mut self, other: Digest) {
        self.0 = self.0.wrapping_sub(other.0);
    }
}

impl Sum for Digest {
    fn sum<I: Iterator<Item = Digest>>(digests: I) -> Digest {
        digests.fold(Digest::default(), Add::add)
    }
}
