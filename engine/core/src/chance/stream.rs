//! ChaCha streams derived from the seed.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Whose stream it is. The numbers are part of every seeded result.
#[derive(Clone, Copy)]
pub(crate) enum Family {
    Host = 1,
    Script = 2,
    ArrivalTimes = 3,
    Arrival = 4,
    InputTimes = 5,
}

/// A sequence of random numbers that no other stream disturbs.
pub(crate) struct Stream {
    key: [u64; 4],
    // Most arrivals never draw, so the generator is set up on first use.
    generator: Option<Box<ChaCha8Rng>>,
}

impl Stream {
    pub fn new(seed: u64, family: Family, owner: u64, item: u64) -> Stream {
        Stream { key: [seed, family as u64, owner, item], generator: None }
    }

    /// Uniform in [0, 1).
    #[inline(always)]
    pub fn fraction(&mut self) -> f64 {
        let generator = self.generator.get_or_insert_with(|| {
            let bytes = self.key.map(u64::to_le_bytes);
            Box::new(ChaCha8Rng::from_seed(std::array::from_fn(|at| bytes[at / 8][at % 8])))
        });
        (generator.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}
