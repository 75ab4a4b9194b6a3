//! The columns of a sweep's tables, and the cells that a run or a point has in them.

use loopsim_core::Summary;

use super::journal::RunId;
use super::manifest::Manifest;
use crate::scenario::settings::{SEED, seed_of_rep};
use crate::scenario::table::Line;
use crate::study::measure::{Measured, Reading};
use crate::study::record::Record;
use crate::study::statistics::{Estimate, INTERVAL_ENDS, Tally};

/// The column that lists a metric's marked statistics is `<metric>.lower_bounds`.
const LOWER_BOUNDS: &str = "lower_bounds";

/// How many of a point's runs went in each way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub runs: u32,
    pub failed: u32,
    pub starved: u32,
    pub uncaught: u32,
    pub near_capacity: u32,
    pub over_budget: u32,
}

pub(super) struct Columns<'a> {
    pub manifest: &'a Manifest,
    /// The metrics that have columns, in order.
    pub metrics: &'a [String],
}

impl Columns<'_> {
    pub fn runs_header(&self) -> Vec<u8> {
        let line = self.run_names().texts(["end", "error", &self.own("findings")]);
        let names =
            |metric| Summary::STATS.iter().chain(&[LOWER_BOUNDS]).map(move |stat| format!("{metric}.{stat}"));
        line.texts(self.metrics.iter().flat_map(names)).end()
    }

    /// `readings` has every statistic of every metric.
    pub fn run(&self, run: RunId, record: &Record, readings: &[Option<Reading>]) -> Vec<u8> {
        let error = if record.failed() { &record.error } else { &record.uncaught };
        let line = self.run_cells(run).texts([&record.end, error, &record.findings.join(" ")]);
        readings.chunks(Summary::STATS.len()).fold(line, |line, stats| self.stats(line, stats)).end()
    }

    pub fn rare_header(&self) -> Vec<u8> {
        self.run_names()
            .texts([self.own("metric")])
            .texts(Summary::STATS.iter().chain(&[LOWER_BOUNDS]).map(|stat| self.own(stat)))
            .end()
    }

    /// A line for each of the run's metrics that has no columns.
    pub fn rare(&self, run: RunId, record: &Record) -> Vec<u8> {
        let is_rare = |metric: &&str| self.metrics.binary_search_by(|own| own.as_str().cmp(metric)).is_err();
        let line = |metric| {
            self.stats(self.run_cells(run).texts([metric]), &record.readings(metric).collect::<Vec<_>>())
                .end()
        };
        record.metrics().into_iter().filter(is_rare).flat_map(line).collect()
    }

    pub fn summary_header(&self) -> Vec<u8> {
        let [low, high] = INTERVAL_ENDS;
        let names = |metric| {
            let stats =
                Summary::STATS.iter().flat_map(|stat| ["", low, high].map(|end| format!("{stat}{end}")));
            stats.chain(["runs", LOWER_BOUNDS].map(String::from)).map(move |name| format!("{metric}.{name}"))
        };
        let counts = ["reps", "failed", &self.own("starved"), &self.own("over_budget")];
        Line::default()
            .texts(&self.manifest.columns)
            .texts(counts)
            .texts(self.metrics.iter().flat_map(names))
            .end()
    }

    pub fn summary(&self, point: usize, counts: Counts, tallies: &[Tally]) -> Vec<u8> {
        let line = Line::default()
            .texts(&self.manifest.points[point])
            .numbers([counts.runs, counts.failed].map(|count| Some(count.into())))
            .numbers([counts.starved, counts.over_budget].map(|count| self.since_format_2(count.into())));
        let metric = |line: Line, tallies: &[Tally]| {
            let estimates: Vec<_> = tallies.iter().map(Tally::estimate).collect();
            let runs = estimates[0].map_or(0, |count| count.runs);
            line.numbers(estimates.iter().copied().flat_map(Estimate::cells))
                .numbers([self.since_format_2(runs.into())])
                .texts([self.marks(estimates.iter().map(|mean| mean.is_some_and(|mean| mean.lower_bound)))])
        };
        tallies.chunks(Summary::STATS.len()).fold(line, metric).end()
    }

    fn own(&self, name: &str) -> String {
        own_name(self.manifest, name)
    }

    fn since_format_2<T>(&self, cell: T) -> Option<T> {
        (self.manifest.format_version >= 2).then_some(cell)
    }

    fn run_names(&self) -> Line {
        Line::default()
            .texts(self.manifest.columns.iter().filter(|column| *column != SEED))
            .texts(["rep", SEED])
    }

    fn run_cells(&self, RunId { point, rep }: RunId) -> Line {
        let parameters = self.manifest.cells(point as usize).filter(|(column, _)| *column != SEED);
        let seed = seed_of_rep(self.manifest.seed_at(point as usize), rep);
        Line::default().texts(parameters.map(|(_, value)| value)).texts([rep.to_string(), seed.to_string()])
    }

    fn stats(&self, line: Line, stats: &[Option<Reading>]) -> Line {
        line.numbers(stats.iter().map(|stat| stat.map(|stat| stat.value)))
            .texts([self.marks(stats.iter().map(|stat| stat.is_some_and(|stat| stat.lower_bound)))])
    }

    fn marks(&self, marked: impl Iterator<Item = bool>) -> String {
        let names = Summary::STATS.iter().zip(marked).filter(|(_, marked)| *marked).map(|(name, _)| *name);
        self.since_format_2(names.collect::<Vec<_>>().join(" ")).unwrap_or_default()
    }
}

/// The name of a column of ours, which gives way to a parameter.
pub(crate) fn own_name(manifest: &Manifest, name: &str) -> String {
    if manifest.varies(name) { format!("run.{name}") } else { name.to_owned() }
}
