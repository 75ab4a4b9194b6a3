//! Means over replications, with intervals from Student's t.

use serde::Serialize;

use crate::study::measure::Reading;

/// The endings of the columns that hold an interval's ends.
pub(crate) const INTERVAL_ENDS: [&str; 2] = [".ci_low", ".ci_high"];
/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// The mean of independent samples, and how sure it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Half the width of its 95% interval; one sample gives none.
    pub margin: Option<f64>,
    /// How many samples there are, which is how many runs had the metric.
    pub runs: u32,
    /// Whether some of them, and so the mean, are only lower bounds.
    pub lower_bound: bool,
    /// For a replay of a recording, the mean with all costs at either end of their uncertainty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub band: Option<(f64, f64)>,
}

impl Estimate {
    /// `ends` are the estimates of the measures that [`Measure::band`](crate::study::measure::Measure) names.
    pub(crate) fn within(self, ends: Option<[Option<Estimate>; 2]>) -> Estimate {
        let band = ends.and_then(|[low, high]| Some((low?.mean.min(self.mean), high?.mean.max(self.mean))));
        Estimate { band, ..self }
    }

    /// What a chart draws around it.
    pub(crate) fn range(&self) -> Option<(f64, f64)> {
        self.band.or(self.interval())
    }

    pub(crate) fn of(samples: impl IntoIterator<Item = f64>) -> Option<Estimate> {
        let mut tally = Tally::default();
        samples.into_iter().for_each(|sample| tally.add(sample));
        tally.estimate()
    }

    pub(crate) fn of_readings(readings: impl IntoIterator<Item = Reading>) -> Option<Estimate> {
        let mut tally = Tally::default();
        readings.into_iter().for_each(|reading| tally.add_reading(reading));
        tally.estimate()
    }

    /// What goes before the figure, for people.
    pub(crate) fn mark(&self) -> &'static str {
        if self.lower_bound { "≥ " } else { "" }
    }

    /// For people, saying so if only some of a point's `runs` had the metric.
    pub(crate) fn among(&self, runs: u32) -> String {
        if self.runs < runs { format!("{self} ({} of {runs} runs)", self.runs) } else { self.to_string() }
    }

    /// The mean and its interval's ends, for a table.
    pub(crate) fn cells(estimate: Option<Estimate>) -> [Option<f64>; 3] {
        let (low, high) = estimate.and_then(|estimate| estimate.interval()).unzip();
        [estimate.map(|estimate| estimate.mean), low, high]
    }

    /// The ends of the 95% interval.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.margin.map(|margin| (self.mean - margin, self.mean + margin))
    }
}

/// For people: `12.3 ± 1.5`, with no more decimals than the margin bears out.
impl std::fmt::Display for Estimate {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.mark())?;
        if let Some((low, high)) = self.band {
            return write!(out, "{} ({} to {})", rounded(self.mean, 3), rounded(low, 3), rounded(high, 3));
        }
        let Some(margin) = self.margin else { return write!(out, "{}", rounded(self.mean, 4)) };
        // A margin far below the mean's fourth digit keeps one digit of its own.
        let decimals = decimals(margin, 2).min(decimals(self.mean, 4)).max(decimals(margin, 1));
        match to_decimals(margin, decimals) {
            0.0 => write!(out, "{} ± 0", rounded(self.mean, 4)),
            margin => write!(out, "{:.decimals$} ± {margin:.decimals$}", to_decimals(self.mean, decimals)),
        }
    }
}

/// `number` to so many significant `digits`, but with all of its whole part, and at most to a nanosecond.
pub(crate) fn rounded(number: f64, digits: i32) -> f64 {
    to_decimals(number, decimals(number, digits))
}

fn decimals(number: f64, digits: i32) -> usize {
    (f64::from(digits - 1) - libm::log10(number.abs()).floor()).clamp(0.0, 6.0) as usize
}

fn to_decimals(number: f64, decimals: usize) -> f64 {
    // Adding zero turns -0 into 0.
    format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0
}

/// A running mean and variance, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    count: u64,
    mean: f64,
    squares: f64,
    lower_bound: bool,
}

impl Tally {
    pub fn add(&mut self, sample: f64) {
        self.count += 1;
        let distance = sample - self.mean;
        self.mean += distance / self.count as f64;
        self.squares += distance * (sample - self.mean);
    }

    pub fn add_reading(&mut self, reading: Reading) {
        self.add(reading.value);
        self.lower_bound |= reading.lower_bound;
    }

    pub fn estimate(&self) -> Option<Estimate> {
        let freedom = self.count.checked_sub(1)?;
        let standard_error = (self.squares / (freedom as f64 * self.count as f64)).sqrt();
        Some(Estimate {
            mean: self.mean,
            margin: (freedom > 0).then(|| t_quantile(freedom) * standard_error),
            runs: self.count as u32,
            lower_bound: self.lower_bound,
            band: None,
        })
    }
}

/// The 97.5th percentile of Student's t. It is computed with `libm`, so every machine gets the same bits.
fn t_quantile(freedom: u64) -> f64 {
    static SOLVED: [std::sync::OnceLock<f64>; 200] = [const { std::sync::OnceLock::new() }; 200];
    match SOLVED.get(freedom as usize) {
        Some(slot) => *slot.get_or_init(|| t_by_bisection(freedom)),
        None => t_by_series(freedom as f64),
    }
}

fn t_by_bisection(freedom: u64) -> f64 {
    let (mut low, mut high) = (Z, 13.0);
    for _ in 0..60 {
        let middle = f64::midpoint(low, high);
        *(if share_within(middle, freedom) < 0.95 { &mut low } else { &mut high }) = middle;
    }
    high
}

/// P(|T| < t), by the finite sums of Abramowitz and Stegun 26.7.3 and 26.7.4.
fn share_within(t: f64, freedom: u64) -> f64 {
    let angle = libm::atan(t / (freedom as f64).sqrt());
    let (sine, cosine) = libm::sincos(angle);
    let odd = freedom % 2 == 1;
    let (mut sum, mut term) = (0.0, if odd { cosine } else { 1.0 });
    for power in (freedom % 2..freedom - 1).step_by(2) {
        sum += term;
        term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
    }
    if odd { (angle + sine * sum) * std::f64::consts::FRAC_2_PI } else { sine * sum }
}

/// The expansion around the normal distribution of Abramowitz and Stegun 26.7.5.
fn t_by_series(freedom: f64) -> f64 {
    let square = Z * Z;
    let first = (square + 1.0) / 4.0;
    let second = ((5.0 * square + 16.0) * square + 3.0) / 96.0;
    let third = (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0;
    Z * (1.0 + (first + (second + third / freedom) / freedom) / freedom)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, StudentsT};

    use super::*;

    #[test]
    fn quantiles_of_t_agree_with_an_independent_library() {
        for freedom in (1..260).chain([1_000, 100_000]) {
            let share = StudentsT::new(0.0, 1.0, freedom as f64).unwrap().cdf(t_quantile(freedom));
            assert!((share - 0.975).abs() < 1e-9, "{freedom}: {share}");
        }
    }

    #[test]
    fn an_interval_is_the_textbook_one() {
        let (low, high) = Estimate::of([1.0, 2.0, 3.0, 4.0, 5.0]).unwrap().interval().unwrap();
        assert!((low - 1.036_757).abs() < 1e-6 && (high - 4.963_243).abs() < 1e-6);
    }

    #[test]
    fn one_sample_has_no_interval_and_equal_samples_have_no_width() {
        assert_eq!(Estimate::of([]), None);
        assert_eq!(Estimate::of([0.1]).map(|one| (one.mean, one.margin)), Some((0.1, None)));
        assert_eq!(Estimate::of([0.1; 7]).unwrap().interval(), Some((0.1, 0.1)));
    }

    #[test]
    fn people_see_a_few_digits() {
        let of =
            |mean, margin| Estimate { mean, margin: Some(margin), runs: 5, lower_bound: false, band: None };
        assert_eq!(of(12.34567, 0.4567).to_string(), "12.35 ± 0.46");
        assert_eq!(of(59.99, 12.2).to_string(), "60 ± 12");
        assert_eq!(of(1105.04, 0.22).to_string(), "1105.0 ± 0.2");
        assert_eq!(of(123_456.7, -0.0).to_string(), "123457 ± 0");
        assert_eq!(Estimate { lower_bound: true, ..of(59.99, 12.2) }.among(20), "≥ 60 ± 12 (5 of 20 runs)");
    }
}
