//! How busy each lane was over the whole run, in constant memory.

use std::collections::BTreeMap;

use loopsim_core::{Source, ThreadId, Time};

use crate::charts::COLOURS;

const SLICES: usize = 2048;
/// Workers past this one share its lane.
pub(crate) const LAST_THREAD: ThreadId = 9;

/// A lane of the timeline, in the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Track {
    Loop(ThreadId, Activity),
    Display,
    Timers,
    Pool,
    Network,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Activity {
    Running,
    Waiting,
}

impl Track {
    pub(crate) fn of_loop(thread: ThreadId, activity: Activity) -> Track {
        Track::Loop(thread.min(LAST_THREAD), activity)
    }
}

/// The colours that stand for no source.
pub(crate) const MISSED_TICKS: usize = 8;
pub(crate) const MICROTASKS: usize = 9;

/// Sources that share a colour seldom meet in one run.
pub(crate) fn colour_of(source: Source) -> usize {
    match source {
        Source::Timer | Source::NestedTimer => 0,
        Source::Input => 1,
        Source::Rendering | Source::Close => 2,
        Source::Posted | Source::Immediate => 3,
        Source::Networking | Source::Io | Source::RenderBlocking => 4,
        Source::Dom | Source::Database => 5,
        Source::Message => 6,
        _ => 7,
    }
}

/// The time that spans cover in each slice. A span costs the same however many slices it crosses.
#[derive(Clone)]
struct Cover {
    partial: Vec<i64>,
    /// The change, from the slice before, in the number of spans that cover a slice wholly.
    whole: Vec<i64>,
}

impl Cover {
    fn totals(&self, width: i64) -> Vec<i64> {
        let mut spans = 0;
        let total = |(partial, change): (&i64, &i64)| {
            spans += change;
            partial.saturating_add(width.saturating_mul(spans))
        };
        self.partial.iter().zip(&self.whole).map(total).collect()
    }
}

/// Slices of the run, which double in width whenever the run outgrows them.
#[derive(Default)]
pub(crate) struct Load {
    /// A slice is 2 to this power nanoseconds wide.
    shift: u32,
    tracks: BTreeMap<Track, [Option<Cover>; COLOURS]>,
}

impl Load {
    #[inline]
    pub(crate) fn add(&mut self, track: Track, colour: usize, start: Time, end: Time) {
        let start = start.nanos().max(0);
        // What takes no time still leaves a mark.
        let end = end.nanos().max(start.saturating_add(1));
        self.reach(Time::from_nanos(end));
        let cover = self.tracks.entry(track).or_default()[colour]
            .get_or_insert_with(|| Cover { partial: vec![0; SLICES], whole: vec![0; SLICES] });
        let (first, last) = (start >> self.shift, end >> self.shift);
        let mut add = |slice: i64, time: i64| {
            cover.partial[slice as usize] = cover.partial[slice as usize].saturating_add(time);
        };
        if first == last {
            return add(first, end - start);
        }
        add(first, ((first + 1) << self.shift) - start);
        add(last, end - (last << self.shift));
        cover.whole[first as usize + 1] += 1;
        cover.whole[last as usize] -= 1;
    }

    /// Widens the slices until they reach `time`.
    #[inline]
    pub(crate) fn reach(&mut self, time: Time) {
        while time.nanos() >> self.shift >= SLICES as i64 {
            self.widen();
        }
    }

    #[cold]
    fn widen(&mut self) {
        for cover in self.tracks.values_mut().flatten().flatten() {
            let totals = cover.totals(1 << self.shift);
            cover.partial = totals.chunks(2).map(|pair| pair[0].saturating_add(pair[1])).collect();
            cover.partial.resize(SLICES, 0);
            cover.whole.fill(0);
        }
        self.shift += 1;
    }

    pub(crate) fn slice(&self) -> Time {
        Time::from_nanos(1 << self.shift)
    }

    pub(crate) fn has(&self, colour: usize) -> bool {
        self.tracks.values().any(|covers| covers[colour].is_some())
    }

    pub(crate) fn tracks(&self) -> impl Iterator<Item = Track> {
        self.tracks.keys().copied()
    }

    /// For each colour of a track, the mean number of its spans in each group of `merged` slices up to `end`.
    pub(crate) fn means(&self, track: Track, merged: usize, end: Time) -> Vec<(usize, Vec<f64>)> {
        let width = self.slice().nanos() as f64 * merged as f64;
        let groups = (end.nanos() as f64 / width) as usize + 1;
        let mean = |(index, group): (usize, &[i64])| {
            let lived = (end.nanos() as f64 - index as f64 * width).clamp(1.0, width);
            group.iter().map(|&total| total as f64).sum::<f64>() / lived
        };
        let covers = self.tracks.get(&track).into_iter().flatten().enumerate();
        covers
            .filter_map(|(colour, cover)| Some((colour, cover.as_ref()?.totals(self.slice().nanos()))))
            .map(|(colour, totals)| {
                (colour, totals.chunks(merged).take(groups).enumerate().map(mean).collect())
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn each_slice_holds_exactly_the_time_that_spans_cover_in_it(
            spans in prop::collection::vec((0..1_000_000i64, 1..300_000i64), 1..20),
        ) {
            let mut load = Load::default();
            for &(start, length) in &spans {
                load.add(Track::Pool, 0, Time::from_nanos(start), Time::from_nanos(start + length));
            }
            let width = load.slice().nanos();
            for (mean, from) in load.means(Track::Pool, 1, Time::NEVER)[0].1.iter().zip((0..).step_by(width as usize)) {
                let overlap = |&(start, length): &(i64, i64)| ((start + length).min(from + width) - start.max(from)).max(0);
                prop_assert_eq!(mean * width as f64, spans.iter().map(overlap).sum::<i64>() as f64);
            }
        }
    }
}
