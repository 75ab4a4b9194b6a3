//! What the latency and drift charts need of a run's samples, in constant memory.

use std::collections::BTreeMap;

use loopsim_core::{Site, SiteId, Source, Time};
use rustc_hash::FxHashMap;

use crate::charts::Series;

/// The distribution of queueing delays of each source.
#[derive(Default)]
pub(crate) struct Delays {
    counts: FxHashMap<(Source, u32), u64>,
    pub(crate) censored: u64,
}

impl Delays {
    /// Seven bits of a float's fraction are kept: steps of under 1%, less than a pixel.
    const DROPPED_BITS: u32 = 16;

    #[inline]
    pub(crate) fn add(&mut self, source: Source, ms: f64, censored: bool) {
        let ms = if ms < 0.001 { 0.0 } else { ms as f32 };
        *self.counts.entry((source, ms.to_bits() >> Self::DROPPED_BITS)).or_default() += 1;
        self.censored += u64::from(censored);
    }

    /// `(ms, count)` pairs by source.
    pub(crate) fn by_source(&self) -> BTreeMap<Source, Vec<(f64, f64)>> {
        let mut sources: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (&(source, bits), &count) in &self.counts {
            let ms = f32::from_bits(bits << Self::DROPPED_BITS);
            sources.entry(source).or_default().push((ms.into(), count as f64));
        }
        sources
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

    /// One series per label, with time in units of `unit_ms`.
    pub(crate) fn series(&self, unit_ms: f64) -> Vec<Series> {
        let series = |trend: &Trend| {
            let mut points: Vec<_> =
                trend.extremes.iter().flatten().map(|(at, ms)| (at.ms() / unit_ms, *ms)).collect();
            points.dedup();
            Series::new(&trend.label, points)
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
    const MOST: usize = 2048;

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
