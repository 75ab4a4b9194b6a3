//! Samples in constant memory: all of the first ones, then how many fell into each narrow bin.
//!
//! No sketch library serves here: `loop.lag` and the lower bounds need to walk the bins, and a logarithm
//! for every sample would cost as much as the rest of a task.

use std::collections::BTreeMap;

/// Samples are kept exactly up to this many.
pub(crate) const EXACT: u64 = 10_000;
/// Values that agree in all but this many bits of their mantissa share a bin, whose middle is within 0.2%.
const IGNORED_BITS: u32 = 44;
const RECENT_BINS: usize = 4096;

#[derive(Clone, Default)]
pub(super) struct Histogram {
    pub count: u64,
    exact: Vec<f64>,
    bins: Option<Box<Bins>>,
}

#[derive(Clone)]
struct Bins {
    sum: f64,
    min: f64,
    max: f64,
    /// A cache in front of `all`: the leading bits of a value, and how often they came.
    recent: [(u32, u32); RECENT_BINS],
    all: BTreeMap<u32, u64>,
}

fn bin_of(value: f64) -> u32 {
    (value.to_bits() >> IGNORED_BITS) as u32
}

impl Bins {
    #[inline(always)]
    fn add(&mut self, value: f64) {
        self.sum += value;
        if !(self.min..=self.max).contains(&value) {
            self.widen(value);
        }
        let bin = bin_of(value);
        // The sign moves a value far from its opposite.
        let slot = (bin ^ bin >> 8 & 0x800) as usize % RECENT_BINS;
        if self.recent[slot].0 != bin || self.recent[slot].1 == u32::MAX {
            self.flush(slot);
        }
        self.recent[slot] = (bin, self.recent[slot].1 + 1);
    }

    fn widen(&mut self, value: f64) {
        (self.min, self.max) = (self.min.min(value), self.max.max(value));
    }

    #[cold]
    fn flush(&mut self, slot: usize) {
        if let (bin, times @ 1..) = std::mem::take(&mut self.recent[slot]) {
            *self.all.entry(bin).or_default() += u64::from(times);
        }
    }

    fn counts(&self) -> impl Iterator<Item = (u32, u64)> {
        let recent =
            self.recent.iter().filter(|(_, times)| *times > 0).map(|(bin, times)| (*bin, u64::from(*times)));
        self.all.iter().map(|(bin, times)| (*bin, *times)).chain(recent)
    }
}

impl Histogram {
    #[inline(always)]
    pub fn add(&mut self, value: f64) {
        match &mut self.bins {
            Some(bins) => {
                self.count += 1;
                bins.add(value);
            }
            None => self.add_many(value, 1),
        }
    }

    #[inline(never)]
    pub fn add_many(&mut self, value: f64, times: u64) {
        self.count += times;
        if self.count <= EXACT {
            return self.exact.extend(std::iter::repeat_n(value, times as usize));
        }
        let bins = self.binned();
        bins.sum += value * times as f64;
        bins.widen(value);
        *bins.all.entry(bin_of(value)).or_default() += times;
    }

    fn binned(&mut self) -> &mut Bins {
        let (min, max, recent) = (f64::INFINITY, f64::NEG_INFINITY, [(0, 0); RECENT_BINS]);
        let bins = self
            .bins
            .get_or_insert_with(|| Box::new(Bins { sum: 0.0, min, max, recent, all: BTreeMap::new() }));
        std::mem::take(&mut self.exact).into_iter().for_each(|value| bins.add(value));
        bins
    }

    pub fn merge(&mut self, other: &Histogram) {
        let Some(theirs) = &other.bins else { return other.exact.iter().for_each(|value| self.add(*value)) };
        self.count += other.count;
        let own = self.binned();
        (own.sum, own.min, own.max) =
            (own.sum + theirs.sum, own.min.min(theirs.min), own.max.max(theirs.max));
        theirs.counts().for_each(|(bin, times)| *own.all.entry(bin).or_default() += times);
    }

    pub fn sorted(&self) -> Sorted {
        let mut steps: Vec<_> = self.exact.iter().map(|value| (*value, 1)).collect();
        if let Some(bins) = &self.bins {
            let middle = |bin| f64::from_bits(u64::from(bin) << IGNORED_BITS | 1 << (IGNORED_BITS - 1));
            let value = |bin| if middle(bin).is_normal() { middle(bin) } else { 0.0 };
            steps.extend(bins.counts().map(|(bin, times)| (value(bin).clamp(bins.min, bins.max), times)));
        }
        steps.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let ends = [steps.first(), steps.last()].map(|step| step.map_or(0.0, |(value, _)| *value));
        let (sum, [min, max]) = match &self.bins {
            Some(bins) => (bins.sum, [bins.min, bins.max]),
            None => (steps.iter().map(|(value, _)| value).sum(), ends),
        };
        let mut count = 0;
        for (_, times) in &mut steps {
            count += *times;
            *times = count;
        }
        Sorted { count, sum, min, max, steps }
    }
}

/// A histogram in rising order.
pub(super) struct Sorted {
    pub count: u64,
    pub sum: f64,
    pub min: f64,
    pub max: f64,
    /// Each value, and how many samples there are up to and with it.
    steps: Vec<(f64, u64)>,
}

impl Sorted {
    /// The nearest rank of a quantile, from 1.
    pub fn rank(&self, per_mille: u64) -> u64 {
        (u128::from(self.count) * u128::from(per_mille)).div_ceil(1000).max(1) as u64
    }

    /// The sample of this rank; infinite beyond the last.
    pub fn at(&self, rank: u64) -> f64 {
        let step = self.steps.get(self.steps.partition_point(|(_, up_to)| *up_to < rank));
        let value = step.map_or(f64::INFINITY, |(value, _)| *value);
        if rank == self.count { self.max } else { value }
    }

    /// Each value, and how often it occurs.
    pub fn values(&self) -> impl Iterator<Item = (f64, u64)> {
        let before = [0].into_iter().chain(self.steps.iter().map(|(_, up_to)| *up_to));
        let steps = self.steps.iter().zip(before);
        steps.map(|(&(value, up_to), before)| {
            (if up_to == self.count { self.max } else { value }, up_to - before)
        })
    }

    pub fn count_from(&self, least: f64) -> u64 {
        let below = self.steps.partition_point(|(value, _)| *value < least);
        self.count - below.checked_sub(1).map_or(0, |step| self.steps[step].1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn quantiles_are_exact_then_within_a_fifth_of_a_percent(mut values in prop::collection::vec(-1e3..1e5f64, 1..30_000), cut in 0.0..1.0) {
            let (mut whole, mut rest) = (Histogram::default(), Histogram::default());
            let (first, second) = values.split_at((values.len() as f64 * cut) as usize);
            first.iter().for_each(|value| whole.add(*value));
            second.iter().for_each(|value| rest.add_many(*value, 1));
            whole.merge(&rest);
            let sorted = whole.sorted();
            values.sort_by(f64::total_cmp);
            prop_assert_eq!((sorted.min, sorted.max), (values[0], values[values.len() - 1]));
            let tolerance = if values.len() as u64 <= EXACT { 0.0 } else { 0.002 };
            for per_mille in [500, 900, 950, 990, 999] {
                let (found, wanted) = (sorted.at(sorted.rank(per_mille)), values[(values.len() * per_mille as usize).div_ceil(1000) - 1]);
                prop_assert!((found - wanted).abs() <= tolerance * wanted.abs(), "{per_mille}: {found} for {wanted}");
            }
        }
    }
}
