//! Random streams. They are written out here because a seed must give the same run in every release.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Random {
    SplitMix(u64),
    /// The generator of `java.util.Random`, so that `.set_random_seed` gives Jason's numbers.
    Java(u64),
    /// For an imagined future: a fraction is the middle one, and of equal choices the first is taken. `odds` is
    /// the product of the numbers of choices.
    Likeliest {
        draws: u32,
        odds: u32,
    },
}

/// After this many, an imagined stream varies, so that a loop which draws until it is content can end.
const FIXED_DRAWS: u32 = 16;

const JAVA_MULTIPLIER: u64 = 0x5_DEEC_E66D;

pub(crate) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

impl Random {
    pub const LIKELIEST: Random = Random::Likeliest { draws: 0, odds: 1 };

    /// One of the independent streams of a run's seed.
    pub fn new(seed: u64, stream: u64) -> Random {
        Random::SplitMix(scramble(scramble(seed ^ 0x4D6F_7073_7573).wrapping_add(stream)))
    }

    pub(crate) fn java(seed: i64) -> Random {
        Random::Java(seed as u64 ^ JAVA_MULTIPLIER)
    }

    fn bits(&mut self, count: u32) -> u64 {
        match self {
            Random::SplitMix(state) => {
                *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
                scramble(*state) >> (64 - count)
            }
            Random::Likeliest { draws, .. } => {
                *draws = draws.wrapping_add(1);
                scramble(u64::from(*draws)) >> (64 - count)
            }
            Random::Java(state) => {
                *state = state.wrapping_mul(JAVA_MULTIPLIER).wrapping_add(11) & ((1 << 48) - 1);
                *state >> (48 - count)
            }
        }
    }

    pub fn is_imagined(self) -> bool {
        matches!(self, Random::Likeliest { .. })
    }

    /// Counts an imagined draw among `choices`, and tells whether it takes the fixed value.
    fn is_fixed(&mut self, choices: u32) -> bool {
        let Random::Likeliest { draws, odds } = self else { return false };
        (*draws, *odds) = (draws.wrapping_add(1), odds.saturating_mul(choices));
        *draws <= FIXED_DRAWS
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        if self.is_fixed(1) {
            return 0.5;
        }
        (self.bits(26) << 27 | self.bits(27)) as f64 / (1u64 << 53) as f64
    }

    /// From 0 up to, but not including, `bound`, which must be between 1 and 2^31.
    pub fn below(&mut self, bound: usize) -> usize {
        if self.is_imagined() && (bound == 1 || self.is_fixed(bound as u32)) {
            return 0;
        }
        let bound = bound as u64;
        if bound.is_power_of_two() {
            return ((self.bits(31) * bound) >> 31) as usize;
        }
        loop {
            let bits = self.bits(31);
            if bits - bits % bound + bound <= 1 << 31 {
                return (bits % bound) as usize;
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
