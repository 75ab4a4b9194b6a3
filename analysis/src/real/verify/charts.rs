//! The model laid over the real runs.

use super::metrics::{Metric, Spread};
use super::verification::Verification;
use crate::charts::{Axis, Chart, Series};

const MOST_METRICS: usize = 12;

impl Verification {
    /// Each chart with the stem of its file: `verify` for the whole, and one per metric with several samples a run.
    pub fn charts(&self) -> Vec<(String, Chart)> {
        let overview = if self.metrics.is_empty() { self.order_chart() } else { self.medians_chart() };
        let has_shape =
            |metric: &&Metric| !metric.samples[0].is_empty() && metric.samples[1].len() as u64 > self.runs;
        let shapes = self.metrics.iter().filter(has_shape).take(MOST_METRICS).map(|metric| {
            let stem = metric.name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
            let sides = ["model", "real"]
                .into_iter()
                .zip(&metric.samples)
                .map(|(side, samples)| {
                    Series::new(side, samples.iter().map(|sample| (*sample, 1.0)).collect())
                })
                .collect();
            (
                format!("verify-{stem:.80}"),
                Chart::cdf(&metric.name, Axis::new(format!("{} (ms)", metric.name)), sides),
            )
        });
        let subtitle = format!("{}: {} against {}", self.scenario, self.host, self.runtime);
        let all = [("verify".to_owned(), overview)].into_iter().chain(shapes);
        all.map(|(stem, chart)| (stem, chart.with_subtitle(&subtitle))).collect()
    }

    fn medians_chart(&self) -> Chart {
        let shown = &self.metrics[..self.metrics.len().min(MOST_METRICS)];
        let series = |label: &str, side: fn(&Metric) -> &Option<Spread>| {
            let points = shown.iter().enumerate().flat_map(|(column, metric)| {
                side(metric).iter().flat_map(|spread| &spread.runs).map(move |value| (column as f64, *value))
            });
            Series::new(label, points.collect())
        };
        Chart::scatter(
            "The median of each run",
            Axis::categories("metric", shown.iter().map(|metric| metric.name.clone()).collect()),
            Axis::auto("median (ms)"),
            vec![series("model", |metric| &metric.model), series("real", |metric| &metric.real)],
        )
    }

    /// Where each real line stands in the model's output: on the diagonal, if they agree.
    fn order_chart(&self) -> Chart {
        let series = self.order.real.iter().take(MOST_METRICS).map(|real| {
            let mut places = std::collections::BTreeMap::<&str, Vec<usize>>::new();
            for (place, line) in self.order.nearest(real).output.lines.iter().enumerate().rev() {
                places.entry(line).or_default().push(place + 1);
            }
            let points = (real.output.lines.iter().zip(1..)).filter_map(|(line, place)| {
                Some((f64::from(place), places.get_mut(line.as_str())?.pop()? as f64))
            });
            Series::new(format!("{} of {} real runs", real.count, self.runs), points.collect())
        });
        let (x, y) =
            (Axis::new("place in the real output (line)"), Axis::new("place in the model's output (line)"));
        Chart::scatter("The order of the printed lines", x, y, series.collect()).with_diagonal()
    }
}
