//! A figure as a chart shows it: with its interval, and with all that casts doubt on it.

use loopsim_replay::BAND_WORDS;

use crate::charts::Point;
use crate::study::statistics::Estimate;

/// The percentiles that a study keeps of each run.
pub(crate) const PERCENTILES: [(f64, &str); 5] =
    [(50.0, "p50"), (90.0, "p90"), (95.0, "p95"), (99.0, "p99"), (99.9, "p999")];

/// How many samples of `metric` a percentile takes: fifty say nothing of p99. The lag is a share of time instead.
pub(crate) fn samples_for(percent: f64, metric: &str) -> f64 {
    if metric.starts_with("loop.lag") || percent <= 50.0 { 0.0 } else { (100.0 / (100.0 - percent)).round() }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    /// None if no run has one.
    pub value: Option<f64>,
    pub interval: Option<(f64, f64)>,
    /// Whether the interval comes from uncertain costs, and not from the replications.
    pub is_band: bool,
    pub lower_bound: bool,
    /// How many runs have a value, how many there are, and how many of them starved. All are 0 if unknown.
    pub measured: u32,
    pub runs: u32,
    pub starved: u32,
}

impl Mark {
    pub fn of(mean: Option<Estimate>, runs: u32, starved: u32) -> Mark {
        Mark {
            value: mean.map(|mean| mean.mean),
            interval: mean.and_then(|mean| mean.range()),
            is_band: mean.is_some_and(|mean| mean.band.is_some()),
            lower_bound: mean.is_some_and(|mean| mean.lower_bound),
            measured: mean.map_or(0, |mean| mean.runs),
            runs,
            starved,
        }
    }

    /// The mean of `marks`. Several give an interval only if they are replications of one case.
    pub fn mean(marks: impl Iterator<Item = Mark> + Clone, are_replications: bool) -> Mark {
        let mean = Estimate::of(marks.clone().filter_map(|mark| mark.value));
        let total = |count: fn(Mark) -> u32| marks.clone().map(count).fold(0, u32::saturating_add);
        Mark {
            value: mean.map(|mean| mean.mean),
            interval: match mean {
                Some(mean) if mean.runs > 1 => mean.interval().filter(|_| are_replications),
                _ => marks.clone().find_map(|mark| mark.interval),
            },
            is_band: marks.clone().any(|mark| mark.is_band),
            lower_bound: marks.clone().any(|mark| mark.lower_bound),
            measured: total(|mark| mark.measured),
            runs: total(|mark| mark.runs),
            starved: total(|mark| mark.starved),
        }
    }

    pub fn in_units_of(self, unit: f64) -> Mark {
        let interval = self.interval.map(|(low, high)| (low / unit, high / unit));
        Mark { value: self.value.map(|value| value / unit), interval, ..self }
    }

    /// As one window of a course over time. The interval of two stray runs is so wide that it would set the scale.
    pub fn in_window(self) -> Mark {
        Mark { interval: self.interval.filter(|_| self.measured >= self.runs.min(3)), ..self }
    }

    /// Whether it may be called the lowest.
    pub fn is_sure(&self) -> bool {
        !self.lower_bound && self.measured == self.runs && self.starved == 0
    }

    pub fn at(self, x: f64) -> Point {
        let Mark { measured, runs, starved, .. } = self;
        let doubts = [
            (self.value.is_none() && runs > 0 && starved == 0).then(|| "no value".to_owned()),
            (0 < measured && measured < runs).then(|| format!("{measured} of {runs} runs")),
            (starved > 0)
                .then(|| if starved == runs { "starved".into() } else { format!("{starved} starved") }),
        ];
        Point::new(x, self.value.unwrap_or(f64::NAN))
            .interval(self.interval)
            .lower_bound(self.lower_bound)
            .doubted(doubts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// As [`replications`], for `marks` whose intervals may be a replay's bands.
pub(crate) fn method(marks: &[Mark], with_intervals: bool) -> String {
    let has_bands = with_intervals && marks.iter().any(|mark| mark.is_band);
    let runs = replications(marks.iter().map(|mark| mark.runs), with_intervals && !has_bands);
    if has_bands { format!("{runs}. Bands: {BAND_WORDS}") } else { runs }
}

/// A subtitle's sentence on how many `runs` stand behind each mark.
pub(crate) fn replications(runs: impl Iterator<Item = u32> + Clone, with_intervals: bool) -> String {
    let runs = runs.filter(|runs| *runs > 0);
    let count = match (runs.clone().min(), runs.max()) {
        (Some(fewest), Some(most)) if fewest < most => format!("{fewest} to {most}"),
        (_, Some(runs @ 2..)) => runs.to_string(),
        _ => return "One run at each point".into(),
    };
    format!("Means of {count} replications{}", if with_intervals { ", with 95% intervals" } else { "" })
}
