//! The display's rate and phase, from the ticks that a trace shows.

use crate::recording::figures::{mean, median};

/// Ticks of a rate also fit its multiples, so the lower ones come first.
const RATES: [f64; 9] = [60.0, 50.0, 75.0, 90.0, 100.0, 120.0, 144.0, 165.0, 240.0];
/// A tick may be seen this share of a period off its time.
const TOLERANCE: f64 = 0.06;
/// Fewer ticks tell no rate.
const ENOUGH: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct Display {
    pub period: f64,
    /// The time of one tick.
    anchor: f64,
}

/// How many periods `gap` is, if it is a whole number of them.
fn periods(gap: f64, period: f64) -> Option<f64> {
    Some((gap / period).round()).filter(|count| *count >= 1.0 && (gap / period - count).abs() < TOLERANCE)
}

impl Display {
    /// `ticks` is in order of time. Those that were seen late are left out.
    pub fn fit(ticks: &[f64]) -> Display {
        let fitting =
            |period| ticks.windows(2).filter(|pair| periods(pair[1] - pair[0], period).is_some()).count();
        let counts = RATES.map(|rate| fitting(1000.0 / rate));
        let most = counts.into_iter().max().filter(|most| *most >= ENOUGH).unwrap_or(0);
        let period = 1000.0 / RATES[counts.iter().position(|count| 10 * count >= 8 * most).unwrap_or(0)];
        let first =
            ticks.windows(2).position(|pair| periods(pair[1] - pair[0], period).is_some()).unwrap_or(0);
        let mut points = vec![(0.0, ticks.get(first).copied().unwrap_or(0.0))];
        for tick in ticks.iter().skip(first) {
            let (number, last) = points[points.len() - 1];
            points.extend(periods(tick - last, period).map(|count| (number + count, *tick)));
        }
        // A real display is not exactly at its nominal rate, which adds up to a frame within seconds.
        let [number, time] =
            [mean(points.iter().map(|point| point.0)), mean(points.iter().map(|point| point.1))];
        let moment =
            |of: &dyn Fn(&(f64, f64)) -> f64| mean(points.iter().map(|point| (point.0 - number) * of(point)));
        let period = if points.len() < ENOUGH {
            period
        } else {
            moment(&|point| point.1 - time) / moment(&|point| point.0 - number)
        };
        Display { period, anchor: median(points.iter().map(|(number, time)| time - number * period)) }
    }

    /// The number of the last tick up to `time`.
    pub fn number(self, time: f64) -> f64 {
        ((time - self.anchor) / self.period).floor()
    }

    pub fn tick_before(self, time: f64) -> f64 {
        self.anchor + self.number(time) * self.period
    }
}
