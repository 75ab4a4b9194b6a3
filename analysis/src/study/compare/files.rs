//! `compare.csv`, the overlaid charts and `report.html`.

use std::io::Write;

use loopsim_core::Failure;
use minijinja::context;

use super::{Change, Comparison, Runs};
use crate::charts::{Axis, Chart};
use crate::explain::report::STYLESHEET;
use crate::folder;
use crate::scenario::table::Line;
use crate::study::budget::unit_of;
use crate::study::statistics::Estimate;
use crate::study::sweep::{INTERVAL_ENDS, Output};

const MOST_CHARTS: usize = 5;
const CHART_PREFIX: &str = "compare-";

impl Comparison {
    /// Writes the table, charts and report into the output folder.
    pub fn write(&self, output: &Output) -> Result<(), Failure> {
        folder::create(&output.folder)?;
        folder::replace(&output.folder.join("compare.csv"), |out| {
            let columns = ["a", "b", "change"]
                .map(|name| ["", INTERVAL_ENDS[0], INTERVAL_ENDS[1]].map(|end| format!("{name}{end}")));
            out.write_all(&Line::default().texts(["metric"]).texts(columns.as_flattened()).end())?;
            self.changes.iter().try_for_each(|change| out.write_all(&csv_row(change)))
        })?;
        folder::remove(&output.folder, |name| folder::is_chart(name, CHART_PREFIX))?;
        let charts = self.charted().into_iter().filter_map(|metric| Some((self.chart(&metric)?, metric)));
        let saved = charts
            .take(MOST_CHARTS)
            .map(|(chart, metric)| folder::save_chart(output, CHART_PREFIX, &metric, &chart));
        let side = |side: &Runs| {
            context! { label => side.label.clone(), ending => side.ending(), problems => side.problems.clone(), replay => side.replay.clone() }
        };
        let page = context! {
            stylesheet => STYLESHEET,
            title => format!("{} against {}", self.sides[0].label, self.sides[1].label),
            order => self.order(),
            order_table => self.order_table(),
            change_table => self.change_table(),
            charts => saved.collect::<Result<Vec<_>, _>>()?,
            sides => self.sides.iter().map(side).collect::<Vec<_>>(),
        };
        folder::save_report(&output.folder, include_str!("report.html"), page)
    }

    /// Both distributions of `metric` in one chart, if they have more to show than a number each.
    fn chart(&self, metric: &str) -> Option<Chart> {
        let samples: Vec<_> =
            self.sides.iter().map(|side| (side.label.clone(), side.samples.of(metric))).collect();
        let spread =
            samples.iter().any(|(_, counts)| counts.iter().map(|(_, count)| count).sum::<f64>() > 1.0);
        let axis = Axis::new(format!("{metric}{}", unit_of(metric)));
        spread.then(|| {
            Chart::weighted_cdf(metric, axis, samples).with_subtitle("every sample of the first replication")
        })
    }
}

fn csv_row(change: &Change) -> Vec<u8> {
    let numbers = [change.a, change.b, change.change].into_iter().flat_map(Estimate::cells);
    Line::default().texts([change.metric.to_string()]).numbers(numbers).end()
}
