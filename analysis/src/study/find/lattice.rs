//! Where in a range a test first holds, in few probes.

use crate::study::vary::{Range, Step};

/// The parts into which the first look cuts the range. A stretch narrower than one may be missed.
const PARTS: u64 = 16;

/// The values that may be probed: those of a range with a step, or else a million or so round ones.
pub(super) struct Lattice {
    range: Range,
    /// The index of the range's end.
    pub last: u64,
    stepped: bool,
}

impl Lattice {
    pub fn new(range: Range) -> Lattice {
        let magnitude = libm::log10(range.to - range.from).floor().clamp(-200.0, 200.0);
        let step = range.step.or_else(|| format!("1e{}", magnitude - 6.0).parse().ok().map(Step::Add));
        let (stepped, range) = (range.step.is_some(), Range { step, ..range });
        let last = range.count() - 1;
        Lattice { range, last: last.saturating_add(u64::from(range.at(last) < range.to)), stepped }
    }

    pub fn value(&self, index: u64) -> f64 {
        self.range.at(index).min(self.range.to)
    }

    /// The evenly spread indices of the first look, in rising order.
    pub fn first_look(&self) -> Vec<u64> {
        let mut indices: Vec<u64> = (0..=PARTS)
            .map(|part| (u128::from(self.last) * u128::from(part) / u128::from(PARTS)) as u64)
            .collect();
        indices.dedup();
        indices
    }

    /// The first index at which `holds`, if the first look meets one.
    pub fn first<E>(&self, mut holds: impl FnMut(u64) -> Result<bool, E>) -> Result<Option<u64>, E> {
        let mut below = None;
        for mut above in self.first_look() {
            if holds(above)? {
                while let Some(middle) = below.and_then(|below| self.between(below, above)) {
                    if holds(middle)? { above = middle } else { below = Some(middle) }
                }
                return Ok(Some(above));
            }
            below = Some(above);
        }
        Ok(None)
    }

    /// A round index near the middle, unless the two are as close as is worth telling.
    fn between(&self, below: u64, above: u64) -> Option<u64> {
        // Without a step: a ten-thousandth of the value, or of the range if that is less.
        let size = self.value(above).abs().min(self.range.to - self.range.from);
        let close = !self.stepped && self.value(above) - self.value(below) <= size * 1e-4;
        let gap = above - below;
        let unit = 10u64.pow((gap / 2).max(1).ilog10());
        (gap > 1 && !close).then(|| below.midpoint(above) / unit * unit)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn first(from: f64, to: f64, step: Option<f64>, holds: impl Fn(f64) -> bool) -> Option<f64> {
        let lattice = Lattice::new(Range { from, to, step: step.map(Step::Add) });
        lattice
            .first(|index| Ok::<_, ()>(holds(lattice.value(index))))
            .unwrap()
            .map(|index| lattice.value(index))
    }

    #[test]
    fn the_first_stretch_is_found_even_if_the_test_fails_again_later() {
        assert_eq!(
            first(0.0, 100.0, Some(1.0), |value| (20.0..30.0).contains(&value) || value > 90.0),
            Some(20.0)
        );
    }

    #[test]
    fn the_end_is_tried_even_if_no_step_meets_it() {
        assert_eq!(first(0.0, 7.0, Some(5.0), |value| value > 6.0), Some(7.0));
        assert_eq!(first(0.0, 7.0, None, |value| value > 7.0), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_threshold_is_found_from_above(from in -1e3..1e3f64, width in 1e-2..1e6f64, share in 0.0..1.0f64) {
            let threshold = from + width * share;
            let found = first(from, from + width, None, |value| value >= threshold).unwrap();
            prop_assert!(found >= threshold && found - threshold <= width * 1.1e-4);
        }

        #[test]
        fn a_whole_threshold_is_found_exactly(to in 1..100_000u32, share in 0.0..1.0f64) {
            let threshold = (f64::from(to) * share).round();
            prop_assert_eq!(first(0.0, to.into(), Some(1.0), |value| value >= threshold), Some(threshold));
        }
    }
}
