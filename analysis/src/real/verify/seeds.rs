//! The seeds on which the model runs.

use loopsim_core::Config;

/// A prediction is the median over this many seeds.
pub const SEEDS: u64 = 9;

pub(super) fn with_seed(config: &Config, offset: u64) -> Config {
    let mut config = config.clone();
    config.seed = config.seed.wrapping_add(offset);
    config
}
