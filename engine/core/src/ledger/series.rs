//! The samples of one metric, in constant memory.

use sketches_ddsketch::{Config, DDSketch};

use crate::Summary;

/// Quantiles are exact up to this many samples.
const EXACT: usize = 10_000;
/// The sketch's relative error. With the tally's 0.2% and rounding to four digits, a quantile is within 1%.
const ACCURACY: f64 = 0.005;
/// Values that agree in all but this many bits of their mantissa are tallied as one.
const IGNORED_BITS: u32 = 44;
const TALLY_SLOTS: usize = 4096;

#[derive(Clone, Default)]
pub(crate) struct Series {
    count: u64,
    censored: u64,
    /// The first samples, until the sketch takes over.
    exact: Vec<f64>,
    sketch: Option<Box<Sketch>>,
}

#[derive(Clone)]
struct Sketch {
    sum: f64,
    min: f64,
    max: f64,
    /// Saves the sketch's logarithm for all but a few samples: the leading bits of a value, and how often they came.
    tally: [(u32, u32); TALLY_SLOTS],
    quantiles: DDSketch,
}

impl Sketch {
    fn new() -> Box<Sketch> {
        // Enough bins that none is ever collapsed, down to values of 1e-30.
        let quantiles = DDSketch::new(Config::new(ACCURACY, 1 << 17, 1e-30));
        Box::new(Sketch {
            sum: 0.0,
            min: f64::INFINITY,
            max: f64::NEG_INFINITY,
            tally: [(0, 0); TALLY_SLOTS],
            quantiles,
        })
    }

    #[inline(always)]
    fn add(&mut self, value: f64) {
        self.sum += value;
        if !(self.min..=self.max).contains(&value) {
            (self.min, self.max) = (self.min.min(value), self.max.max(value));
        }
        let leading = (value.to_bits() >> IGNORED_BITS) as u32;
        // The sign moves a value far from its opposite.
        let slot = (leading ^ leading >> 8 & 0x800) as usize % TALLY_SLOTS;
        if self.tally[slot].0 != leading || self.tally[slot].1 == u32::MAX {
            self.flush(slot);
        }
        self.tally[slot] = (leading, self.tally[slot].1 + 1);
    }

    #[cold]
    fn flush(&mut self, slot: usize) {
        let (leading, times) = std::mem::take(&mut self.tally[slot]);
        self.quantiles.add_with_count(
            f64::from_bits(u64::from(leading) << IGNORED_BITS | 1 << (IGNORED_BITS - 1)),
            times.into(),
        );
    }
}

impl Series {
    #[inline(always)]
    pub fn add(&mut self, value: f64, censored: bool) {
        self.count += 1;
        self.censored += u64::from(censored);
        match &mut self.sketch {
            Some(sketch) => sketch.add(value),
            None => self.add_exactly(value),
        }
    }

    fn add_exactly(&mut self, value: f64) {
        self.exact.push(value);
        if self.exact.len() > EXACT {
            self.settle();
        }
    }

    /// Moves every sample into the sketch.
    fn settle(&mut self) -> &mut Sketch {
        let sketch = self.sketch.get_or_insert_with(Sketch::new);
        std::mem::take(&mut self.exact).into_iter().for_each(|value| sketch.add(value));
        (0..TALLY_SLOTS).for_each(|slot| sketch.flush(slot));
        sketch
    }

    pub fn merge(&mut self, other: &Series) {
        self.count += other.count;
        self.censored += other.censored;
        if self.count <= EXACT as u64 {
            self.exact.extend(&other.exact);
            return;
        }
        let mut other = other.clone();
        let (own, other) = (self.settle(), other.settle());
        (own.sum, own.min, own.max) = (own.sum + other.sum, own.min.min(other.min), own.max.max(other.max));
        // The only error is a difference of configuration, and there is one configuration.
        let _ = own.quantiles.merge(&other.quantiles);
    }

    pub fn summary(mut self) -> Summary {
        let (count, censored) = (self.count, self.censored);
        let index = |percent: u64| (count * percent).div_ceil(100).max(1) - 1;
        let (sum, min, max, [p50, p90, p99]) = if self.sketch.is_some() {
            let Sketch { sum, min, max, ref quantiles, .. } = *self.settle();
            let quantile = |percent| {
                let share = ((index(percent) as f64 + 0.5) / (count - 1) as f64).min(1.0);
                significant(quantiles.quantile(share).ok().flatten().unwrap_or_default(), 4).clamp(min, max)
            };
            (sum, min, max, [50, 90, 99].map(quantile))
        } else {
            self.exact.sort_unstable_by(f64::total_cmp);
            let at = |percent| self.exact.get(index(percent) as usize).copied().unwrap_or_default();
            (self.exact.iter().sum(), at(0), at(100), [50, 90, 99].map(at))
        };
        let mean = significant(sum / count.max(1) as f64, 12).clamp(min, max);
        Summary { count, censored, mean, min, p50, p90, p99, max }
    }
}

/// Drops the digits that are rounding noise, or that depend on the platform's logarithm.
fn significant(value: f64, digits: usize) -> f64 {
    if value.fract() == 0.0 && value.abs() < 1000.0 {
        return value + 0.0;
    }
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn quantiles_are_exact_then_within_one_percent(mut values in prop::collection::vec(-1e3..1e5f64, 1..30_000), cut in 0.0..1.0) {
            let (mut whole, mut rest) = (Series::default(), Series::default());
            let (first, second) = values.split_at((values.len() as f64 * cut) as usize);
            first.iter().for_each(|value| whole.add(*value, false));
            second.iter().for_each(|value| rest.add(*value, true));
            whole.merge(&rest);
            let summary = whole.summary();
            prop_assert_eq!(summary.censored, second.len() as u64);
            values.sort_by(f64::total_cmp);
            prop_assert_eq!((summary.min, summary.max), (values[0], values[values.len() - 1]));
            let tolerance = if values.len() <= EXACT { 0.0 } else { 0.01 };
            for (found, percent) in [(summary.p50, 50), (summary.p90, 90), (summary.p99, 99)] {
                let wanted = values[(values.len() * percent).div_ceil(100) - 1];
                prop_assert!((found - wanted).abs() <= tolerance * wanted.abs(), "p{percent}: {found} for {wanted}");
            }
        }
    }
}
