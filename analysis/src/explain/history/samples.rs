//! What the latency, tail and drift charts need of a run's samples, in constant memory.

use std::collections::BTreeMap;

use loopsim_core::{Site, SiteId, Source, Time};
use rustc_hash::FxHashMap;

use crate::charts::{self, Series};

/// What a distribution is of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Measured {
    /// The time that the tasks of a source spent in their queue.
    Wait(Source),
    /// A metric that a user would feel.
    Latency(&'static str),
}

/// How often each delay came, and whether the end of the run cut it short.
#[derive(Default)]
pub(crate) struct Delays {
    counts: FxHashMap<(Measured, u16, bool), u64>,
    /// How many tasks never ran.
    pub(crate) censored: u64,
}

impl Delays {
    /// Seven bits of a float's fraction are kept: steps of under 1%, less than a pixel.
    const DROPPED_BITS: u32 = 16;

    #[inline]
    pub(crate) fn add(&mut self, measured: Measured, ms: f64, censored: bool) {
        let ms = if ms < 0.001 { 0.0 } else { ms as f32 };
        let rounded = (ms.to_bits() + (1 << (Self::DROPPED_BITS - 1))) >> Self::DROPPED_BITS;
        *self.counts.entry((measured, rounded as u16, censored)).or_default() += 1;
        self.censored += u64::from(censored && matches!(measured, Measured::Wait(_)));
    }

    /// Each distribution with its number of samples. A point's `x` is a delay in ms, and its `y` a count.
    pub(crate) fn each(&self) -> impl Iterator<Item = (Measured, u64, Vec<charts::Point>)> {
        let mut all: BTreeMap<_, (u64, Vec<_>)> = BTreeMap::new();
        for (&(measured, bits, censored), &count) in &self.counts {
            let (total, samples) = all.entry(measured).or_default();
            let ms = f32::from_bits(u32::from(bits) << Self::DROPPED_BITS);
            samples.push(charts::Point::new(ms.into(), count as f64).lower_bound(censored));
            *total += count;
        }
        all.into_iter().map(|(measured, (total, samples))| (measured, total, samples))
    }
}

/// The drift of each repeating timer over time, by label.
#[derive(Default)]
pub(crate) struct Drifts {
    trends: Vec<Trend>,
    /// For each site met, the index of its trend, or none if there was no room.
    by_site: FxHashMap<SiteId, Option<usize>>,
}

impl Drifts {
    pub(crate) const MAX_LINES: usize = 16;

    #[inline]
    pub(crate) fn add(&mut self, id: SiteId, site: &Site, now: Time, ms: f64) {
        let trend = *self.by_site.entry(id).or_insert_with(|| {
            let known = self.trends.iter().position(|trend| trend.label == site.label);
            known.or((self.trends.len() < Self::MAX_LINES).then(|| {
                let index = self.trends.len();
                self.trends.extend(known.is_none().then(|| Trend::new(&site.label)));
                index
            }))
        });
        if let Some(index) = trend {
            self.trends[index].add((now, ms));
        }
    }

    pub(crate) fn is_thinned(&self) -> bool {
        self.by_site.values().any(Option::is_none)
    }

    /// The greatest drift either way, in ms.
    pub(crate) fn largest(&self) -> f64 {
        let points = self.trends.iter().flat_map(|trend| trend.extremes.iter().flatten());
        points.fold(0.0, |most, (_, ms)| ms.abs().max(most))
    }

    /// One series per label, with time and drift in units of so many ms.
    pub(crate) fn series(&self, (x_unit, y_unit): (f64, f64)) -> Vec<Series> {
        let series = |trend: &Trend| {
            let mut points: Vec<_> =
                trend.extremes.iter().flatten().map(|(at, ms)| (at.ms() / x_unit, ms / y_unit)).collect();
            points.dedup();
            Series::new(&trend.label, points).with_gaps()
        };
        self.trends.iter().map(series).collect()
    }
}

type Point = (Time, f64);

/// The lowest and highest of every `stride` points; the stride doubles as they pile up.
struct Trend {
    label: String,
    extremes: Vec<[Point; 2]>,
    stride: u64,
    count: u64,
}

impl Trend {
    const MOST: usize = 1024;

    fn new(label: &str) -> Trend {
        Trend { label: label.to_owned(), extremes: Vec::new(), stride: 1, count: 0 }
    }

    fn add(&mut self, point: Point) {
        let join = |[low, high]: [Point; 2], [other_low, other_high]: [Point; 2]| {
            [
                if other_low.1 < low.1 { other_low } else { low },
                if other_high.1 >= high.1 { other_high } else { high },
            ]
        };
        let opens_group = self.count & (self.stride - 1) == 0;
        if opens_group && self.extremes.len() == Self::MOST {
            self.extremes = self.extremes.chunks(2).map(|pair| join(pair[0], pair[1])).collect();
            self.stride *= 2;
        }
        match self.extremes.last_mut() {
            Some(last) if !opens_group => *last = join(*last, [point; 2]),
            _ => self.extremes.push([point; 2]),
        }
        self.count += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_trend_stays_short_and_keeps_its_extremes() {
        let mut trend = Trend::new("");
        for n in 0..100_000 {
            trend.add((Time::from_nanos(n), if n == 31_337 { -5.0 } else { n as f64 }));
        }
        assert!(trend.extremes.len() <= Trend::MOST);
        assert!(trend.extremes.iter().any(|[low, _]| *low == (Time::from_nanos(31_337), -5.0)));
        assert_eq!(trend.extremes.last().unwrap()[1].1, 99_999.0);
    }
}
