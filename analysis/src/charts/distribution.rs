//! From counted samples to the curves that show how they are distributed.

use super::data::{Point, Series};

/// The points of a tail's curve from p50 to p99.9.
const TAIL_POINTS: u32 = 54;

/// Each distinct sample in rising order, with the count of those at or below it.
///
/// A sample that is only a lower bound makes one of these so too if such samples are a tenth of those from it
/// upward, or if a twentieth of all samples are such and lie below it. A few young ones thus mark nothing.
fn ranks(samples: &Series) -> Vec<Point> {
    let counted: Vec<&Point> = samples.values().filter(|sample| sample.y > 0.0).collect();
    let open = |sample: &&Point| if sample.lower_bound { sample.y } else { 0.0 };
    let total: f64 = counted.iter().map(|sample| sample.y).sum();
    let all_open: f64 = counted.iter().map(open).sum();
    let (mut below, mut open_below) = (0.0, 0.0);
    let rank = |equal: &[&Point]| {
        let lower_bound = (all_open - open_below) * 10.0 >= total - below || open_below * 20.0 >= total;
        below += equal.iter().map(|sample| sample.y).sum::<f64>();
        open_below += equal.iter().map(open).sum::<f64>();
        Point::new(equal[0].x, below).lower_bound(lower_bound)
    };
    counted.chunk_by(|a, b| a.x == b.x).map(rank).collect()
}

/// The corners of the cumulative distribution, in per cent.
pub(super) fn cumulate(samples: Series) -> Series {
    let ranks = ranks(&samples);
    let (total, mut before) = (ranks.last().map_or(1.0, |last| last.y), 0.0);
    let corners = ranks.into_iter().flat_map(|rank| {
        let share = rank.y / total * 100.0;
        [
            Point::new(rank.x, std::mem::replace(&mut before, share)),
            Point::new(rank.x, share).x_lower_bound(rank.lower_bound),
        ]
    });
    Series { points: corners.collect(), ..samples }
}

/// Percentiles by nearest rank. The curve ends with the largest sample: 50 of them say nothing of p99.
pub(super) fn tail(samples: Series) -> Series {
    let ranks = ranks(&samples);
    let total = ranks.last().map_or(0.0, |last| last.y);
    let even = (0..TAIL_POINTS).map(|n| 0.5 * libm::exp10(-0.05 * f64::from(n)));
    let mut above: Vec<f64> = even.chain([0.1, 0.01, 0.001]).collect();
    above.sort_by(|a, b| b.total_cmp(a));
    let percentile = |(n, above): (usize, f64)| {
        let rank = ranks.get(ranks.partition_point(|rank| rank.y < total * (1.0 - above) - 1e-9))?;
        let point = Point::new(100.0 - above * 100.0, rank.x).lower_bound(rank.lower_bound);
        (n == 0 || total * above > 1.0 - 1e-9).then_some(point)
    };
    Series { points: above.into_iter().enumerate().map_while(percentile).collect(), ..samples }
}
