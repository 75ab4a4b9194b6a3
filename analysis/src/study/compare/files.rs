//! `compare.csv`, the overlaid charts and the page.

use loopsim_core::Failure;

use super::change::Change;
use super::charts::Charts;
use super::comparison::Comparison;
use super::sides::Side;
use crate::folder::Folder;
use crate::scenario::table::Line;
use crate::study::batch::Batch;
use crate::study::budget::Budget;
use crate::study::figures::save_chart;
use crate::study::headline;
use crate::study::measure::Measure;
use crate::study::output::Output;
use crate::study::page::{Block, Page, Section};
use crate::study::statistics::{Estimate, INTERVAL_ENDS};
use crate::text::counted;

const TABLE: &str = "compare.csv";
/// Unless the user names more.
const MOST_CHARTS: usize = 8;

impl Comparison {
    /// Writes the table, charts and page into `folder`, and gives the page's name. A chart of drift takes further runs of
    /// `sides`; if those are interrupted, nothing is written.
    pub fn write(
        &self,
        (sides, budgets): (&[Side], &[Budget]),
        folder: &Folder,
        output: &Output,
        batch: &Batch,
    ) -> Result<String, Failure> {
        let columns = ["a", "b", "change"]
            .map(|name| ["", INTERVAL_ENDS[0], INTERVAL_ENDS[1]].map(|end| format!("{name}{end}")));
        let header = Line::default().texts(["metric"]).texts(columns.as_flattened());
        let mut table = header.texts(["case", "pairs", "lower_bounds", "verdict"]).end();
        table.extend(self.changes.iter().flat_map(|change| self.csv_row(change)));
        folder.write(TABLE, table)?;

        let drawer = Charts::new(self, sides, budgets);
        let charts = self.charted(budgets).into_iter();
        let charts = charts.map(|measure| {
            save_chart(folder, output, "compare-", &measure.metric, drawer.of(&measure, batch))
        });
        let replays = self.sides.iter().map(|side| (side.label.clone(), side.replay.clone()));
        let mut sections = self.sections();
        sections.push(Section::new("Charts", charts.collect::<Result<_, _>>()?));
        sections.push(Section::new("The first replication of each case", vec![Block::commands(replays)]));
        let facts = format!("{} of each case, on the same seeds", counted(self.reps.into(), "replication"));
        let page = Page { title: self.title(), facts, files: &[TABLE], sections };
        page.save(folder, &folder.page())?;
        if !batch.is_interrupted() {
            folder.commit()?;
        }
        Ok(folder.page())
    }

    fn csv_row(&self, change: &Change) -> Vec<u8> {
        let means = [("a", change.a), ("b", change.b), ("change", change.change)];
        let marked = means.iter().filter(|(_, mean)| mean.is_some_and(|mean| mean.lower_bound));
        Line::default()
            .texts([change.metric.to_string()])
            .numbers(means.iter().flat_map(|(_, mean)| Estimate::cells(*mean)))
            .texts([&self.sides[change.side].label])
            .numbers([Some(change.change.map_or(0, |change| change.runs).into())])
            .texts([&marked.map(|(name, _)| *name).collect::<Vec<_>>().join(" "), change.verdict])
            .end()
    }

    /// A measure of each metric that is worth a chart.
    fn charted(&self, budgets: &[Budget]) -> Vec<Measure> {
        let metrics = self.metrics();
        let usual =
            headline::usual(&metrics).into_iter().take(if self.chosen.is_empty() { MOST_CHARTS } else { 0 });
        let all =
            self.chosen.iter().chain(budgets.iter().map(|budget| &budget.measure)).cloned().chain(usual);
        let mut seen = std::collections::BTreeSet::new();
        all.filter(|measure| metrics.contains(&&*measure.metric) && seen.insert(measure.metric.clone()))
            .collect()
    }
}
