//! One chart over an earlier one of the same kind.

use super::chart::Chart;
use super::data::{Body, Point, Series};
use super::palette::COLOURS;

impl Chart {
    /// Adds the series of `earlier`, in this chart's units and with `mark` after their names. Each is dashed, in
    /// the colour of its namesake here.
    pub(crate) fn over(mut self, earlier: &Chart, mark: &str) -> Chart {
        let x_factor = earlier.x.unit / self.x.unit;
        for (panel, before) in self.rows.iter_mut().flatten().zip(earlier.all_panels()) {
            let y_factor = before.y.unit / panel.y.unit;
            let Body::Series { series, .. } = &mut panel.body else { continue };
            let mut unused = series.len()..;
            let mut add = |old: &Series| {
                let namesake = series.iter().position(|own| name(own) == name(old));
                let colour = old.colour.or(namesake).or_else(|| unused.next()).unwrap_or_default();
                let place =
                    |point: &Point| Point { x: point.x * x_factor, y: point.y * y_factor, ..point.clone() };
                Series {
                    label: format!("{}, {mark}", old.label),
                    points: old.points.iter().map(place).collect(),
                    colour: Some(colour + COLOURS),
                    ..*old
                }
            };
            let added: Vec<_> = before.series().iter().map(&mut add).collect();
            series.extend(added);
        }
        self
    }
}

/// A label without the count of samples that may follow it.
fn name(series: &Series) -> &str {
    let counted = series.label.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    counted.filter(|(_, count)| count.parse::<u64>().is_ok()).map_or(&series.label, |(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::charts::Axis;

    fn drift(end_ms: f64, labels: &[&str]) -> Chart {
        let ((x, x_unit), (y, y_unit)) =
            (Axis::of_time("time", end_ms), Axis::of_time("drift", end_ms / 2.0));
        let line = |label: &&str| Series::new(*label, vec![(end_ms / x_unit, end_ms / 2.0 / y_unit)]);
        Chart::lines("Drift", x, y, labels.iter().map(line).collect())
    }

    #[test]
    fn an_earlier_series_takes_the_units_and_the_colour_of_the_later_chart() {
        let chart = drift(60_000.0, &["a (7)", "b (9)"]).over(&drift(10_000.0, &["c", "b (3)"]), "pinned");
        let [_, _, c, b] = chart.all_panels().next().unwrap().series() else { panic!("four series") };
        assert_eq!(
            (b.label.as_str(), b.colour, c.colour),
            ("b (3), pinned", Some(COLOURS + 1), Some(COLOURS + 2))
        );
        assert_eq!(b.points, [Point::new(10.0, 5.0)]);
    }
}
