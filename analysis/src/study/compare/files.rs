//! `compare.csv`, the overlaid charts and the page.

use loopsim_core::Failure;

use super::change::Change;
use super::charts;
use super::comparison::Comparison;
use super::sides::Side;
use crate::folder::Folder;
use crate::scenario::table::Line;
use crate::study::batch::Batch;
use crate::study::figures::save_chart;
use crate::study::headline;
use crate::study::output::Output;
use crate::study::page::{Block, Page, Section};
use crate::study::statistics::{Estimate, INTERVAL_ENDS};
use crate::text::counted;

const TABLE: &str = "compare.csv";

impl Comparison {
    /// Writes the table, charts and page into `folder`, and gives the page's name. The charts take further runs of
    /// `sides`; if those are interrupted, nothing is written.
    pub fn write(
        &self,
        sides: &[Side],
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

        let charts = charts::draw(sides, &self.charted(), batch);
        let charts =
            charts.into_iter().map(|(name, chart)| save_chart(folder, output, "compare-", &name, chart));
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

    /// The metrics that are worth a chart.
    fn charted(&self) -> Vec<String> {
        let measures =
            if self.chosen.is_empty() { headline::usual(&self.metrics()) } else { self.chosen.clone() };
        let metrics: indexmap::IndexSet<String> =
            measures.into_iter().map(|measure| measure.metric).collect();
        metrics.into_iter().collect()
    }
}
