//! `compare.csv`, the overlaid charts and `report.html`.

use loopsim_core::Failure;
use minijinja::context;

use super::{Change, Comparison, Runs};
use crate::charts::{Axis, Chart, Series};
use crate::explain::report::STYLESHEET;
use crate::folder::Folder;
use crate::scenario::table::Line;
use crate::study::budget::unit_of;
use crate::study::figures::{save_chart, save_page};
use crate::study::statistics::Estimate;
use crate::study::sweep::{INTERVAL_ENDS, Output};

const MOST_CHARTS: usize = 5;
const CHART_PREFIX: &str = "compare-";

impl Comparison {
    /// Writes the table, charts and report into the output folder.
    pub fn write(&self, output: &Output) -> Result<(), Failure> {
        let folder = &Folder::open(&output.folder, "compare")?;
        let columns = ["a", "b", "change"]
            .map(|name| ["", INTERVAL_ENDS[0], INTERVAL_ENDS[1]].map(|end| format!("{name}{end}")));
        let mut table = Line::default().texts(["metric"]).texts(columns.as_flattened()).end();
        table.extend(self.changes.iter().flat_map(csv_row));
        folder.write("compare.csv", table)?;
        let charts = self.charted().into_iter().filter_map(|metric| Some((self.chart(&metric)?, metric)));
        let saved = charts
            .take(MOST_CHARTS)
            .map(|(chart, metric)| save_chart(folder, output.png, CHART_PREFIX, &metric, &chart));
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
        save_page(folder, &folder.page(), include_str!("report.html"), page)?;
        folder.commit().map(drop)
    }

    /// Both distributions of `metric` in one chart, if they have more to show than a number each.
    fn chart(&self, metric: &str) -> Option<Chart> {
        let samples: Vec<_> =
            self.sides.iter().map(|side| (side.label.clone(), side.samples.of(metric))).collect();
        let spread =
            samples.iter().any(|(_, counts)| counts.iter().map(|(_, count)| count).sum::<f64>() > 1.0);
        let axis = Axis::new(format!("{metric}{}", unit_of(metric)));
        spread.then(|| {
            Chart::cdf(
                metric,
                axis,
                samples.into_iter().map(|(label, counts)| Series::new(label, counts)).collect(),
            )
            .with_subtitle("every sample of the first replication")
        })
    }
}

fn csv_row(change: &Change) -> Vec<u8> {
    let numbers = [change.a, change.b, change.change].into_iter().flat_map(Estimate::cells);
    Line::default().texts([change.metric.to_string()]).numbers(numbers).end()
}
