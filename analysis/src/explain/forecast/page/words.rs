//! A page's forecast for people: sentences, tables and a chart.

use std::collections::BTreeMap;

use loopsim_core::Summary;
use loopsim_replay::INP;
use loopsim_replay::page::{GOOD_INP_MS, Timing};

use super::figures::{Fix, Listed, Outlook, Replayed, Slowed};
use super::replays::{BLOCKING, REACH};
use crate::charts::{Axis, Chart, Point, Series};
use crate::explain::forecast::table::{Band, Table};
use crate::explain::interaction::{Explanation, Function};
use crate::explain::metrics;
use crate::explain::watch::Run;

/// A list of interactions shows so many of the slowest.
const MOST_INTERACTIONS: usize = 12;
const BAND_WORDS: &str = "replays that shift the inputs and have all costs up to 20% lower or higher";

/// A column of the comparison: its metrics, and its INP with the three parts.
type Side<'a> = (&'a BTreeMap<String, Summary>, Option<[f64; 4]>);

fn whole(ms: f64) -> String {
    format!("{ms:.0}")
}

fn name(metric: &str) -> &'static str {
    if metric == INP { "INP" } else { "blocking time" }
}

impl Listed {
    fn figures(&self) -> [f64; 4] {
        [self.latency_ms, self.delay_ms, self.processing_ms, self.presentation_ms]
    }
}

impl Replayed {
    fn verdict(&self) -> Option<Vec<String>> {
        let (typical, name) = (self.typical?, name(self.metric));
        if self.metrics.get(BLOCKING).is_some_and(|all| all.is_lower_bound("max"))
            && typical.low <= GOOD_INP_MS
        {
            let doubt =
                format!("Work is missing from this replay, so it cannot show that the {name} is good.");
            return Some(vec![doubt]);
        }
        let side = match typical {
            Band { low, .. } if low > GOOD_INP_MS => "over",
            Band { high: Some(high), .. } if high <= GOOD_INP_MS => "within",
            _ => "too near to call against",
        };
        let lead = if self.metric == INP {
            "With other luck, expect an INP of"
        } else {
            "No interaction falls within the time that is measured, so there is no INP. Expect a blocking time of"
        };
        let crossing = match self.slowdown {
            Some(cost) if cost.value >= 1.0 => {
                format!(
                    "It passes {GOOD_INP_MS} ms on a machine {} times slower than the one that recorded.",
                    cost.words(|cost| format!("{cost:.1}"))
                )
            }
            Some(cost) => format!(
                "For {GOOD_INP_MS} ms, all work would have to take {} times as long as on the machine that recorded.",
                cost.words(|cost| format!("{cost:.2}"))
            ),
            None if typical.value <= GOOD_INP_MS => {
                format!("The {name} stays within that on a machine {} times slower.", REACH[1])
            }
            None => {
                format!("Not even a machine {} times faster brings the {name} within that.", 1.0 / REACH[0])
            }
        };
        let verdict = format!(
            "{lead} {} ms, which is {side} the {GOOD_INP_MS} ms that count as good. {crossing}",
            typical.words(whole)
        );
        Some(vec![verdict, format!("The figures in brackets are the range of {BAND_WORDS}.")])
    }
}

impl Outlook {
    pub fn answer(&self) -> Vec<String> {
        let verdict = self.replayed.as_ref().and_then(Replayed::verdict).unwrap_or_default();
        let causes = self.trace.map(|trace| {
            let (by_clock, inferred) = (100.0 * trace.by_clock_ratio, 100.0 * trace.inferred_ratio);
            format!("{by_clock:.1}% of the work had no known cause and is replayed by the clock. For {inferred:.1}%, the cause is inferred from the order of the tasks.")
        });
        let sliced = self
            .watches_clock
            .iter()
            .take(5)
            .map(|label| format!("`{label}`"))
            .collect::<Vec<_>>()
            .join(", ");
        let sliced = (!sliced.is_empty()).then(|| format!("Work in {sliced} watches the clock, so a slower machine gives it more slices, not longer ones."));
        self.inp().into_iter().chain(verdict).chain(causes).chain(sliced).collect()
    }

    fn inp(&self) -> Option<String> {
        let (replayed, real) = (self.replayed.as_ref()?, self.real.get(INP)?.max);
        let Explanation { latency_ms, delay_ms, processing_ms, presentation_ms, finished, .. } =
            replayed.worst_interaction.as_ref()?;
        let (run, mark) = (
            if replayed.is_changed { "With the change" } else { "In this replay" },
            if *finished { "" } else { "≥ " },
        );
        Some(format!(
            "The INP was {real:.0} ms. {run} it is {mark}{latency_ms:.0} ms: {delay_ms:.0} of input delay, {processing_ms:.0} of processing and {presentation_ms:.0} of presentation."
        ))
    }

    pub fn tables(&self, most_fixes: usize) -> Vec<Table> {
        let mut tables = vec![self.comparison()];
        match self.replayed.as_ref().and_then(|replayed| replayed.worst_interaction.as_ref()) {
            Some(worst) => tables.push(functions(
                format!(
                    "The functions behind interaction {}, a {} at {:.2} s, which sets the INP",
                    worst.interaction,
                    worst.kind,
                    worst.at_ms / 1000.0
                ),
                &worst.functions,
            )),
            None => tables.extend([
                self.slowest(),
                functions("The costliest functions as recorded".to_owned(), &self.functions),
            ]),
        }
        tables.extend(
            self.fixes.iter().zip(&self.replayed).filter(|(fixes, _)| !fixes.changes.is_empty()).map(
                |(fixes, replayed)| {
                    let row = |fix: &Fix| {
                        vec![
                            fix.change.clone(),
                            fix.here.words(whole),
                            fix.four_times_slower.words(whole),
                            fix.param.clone(),
                        ]
                    };
                    Table {
                        title: format!(
                            "The {} that each change would give (ms), the best first",
                            name(replayed.metric)
                        ),
                        header: vec!["change", "this machine", "4 times slower", "try it with -p"],
                        rows: [&fixes.unchanged]
                            .into_iter()
                            .chain(fixes.changes.iter().take(most_fixes))
                            .map(row)
                            .collect(),
                    }
                },
            ),
        );
        tables
    }

    /// Recorded beside replayed.
    fn comparison(&self) -> Table {
        let inp = self.real.get(INP).map(|inp| inp.max);
        let real = self.interactions.iter().find(|one| Some(one.latency_ms) == inp).map(Listed::figures);
        let replayed = self.replayed.as_ref().map(|replayed| {
            let worst = replayed.worst_interaction.as_ref();
            (
                &replayed.metrics,
                worst.map(|one| [one.latency_ms, one.delay_ms, one.processing_ms, one.presentation_ms]),
            )
        });
        let sides: Vec<_> = [(&self.real, real)].into_iter().chain(replayed).collect();
        let row = |name: &str, cell: &dyn Fn(Side) -> Option<String>| {
            let cells: Vec<_> = sides.iter().map(|side| cell(*side)).collect();
            let shown = cells.iter().map(|cell| cell.clone().unwrap_or_else(|| "none".to_owned()));
            cells.iter().any(Option::is_some).then(|| [name.to_owned()].into_iter().chain(shown).collect())
        };
        let of_metric = |name, metric, stat| {
            row(name, &|(metrics, _)| Some(metrics::figure(metrics.get(metric)?, stat, 0)))
        };
        let phases = Timing::PHASES
            .iter()
            .enumerate()
            .map(|(place, phase)| row(&format!("– {phase}"), &|(_, parts)| Some(whole(parts?[place + 1]))));
        let others = [
            of_metric("mean interaction (ms)", "interaction.latency", "mean"),
            of_metric("blocking time (ms)", BLOCKING, "max"),
            of_metric("dropped frames", "frame.dropped_count", "max"),
        ];
        let side = self.replayed.as_ref().map(|replayed| match replayed {
            Replayed { is_changed: true, .. } => "changed",
            Replayed { is_shifted: true, .. } => "inputs shifted",
            _ => "replayed",
        });
        Table {
            title: if side.is_some() { "This run beside the recording" } else { "The recording" }.to_owned(),
            header: ["figure", "recorded"].into_iter().chain(side).collect(),
            rows: [of_metric("INP (ms)", INP, "max")]
                .into_iter()
                .chain(phases)
                .chain(others)
                .flatten()
                .collect(),
        }
    }

    fn slowest(&self) -> Table {
        let mut slowest: Vec<_> = self.interactions.iter().collect();
        slowest.sort_by(|a, b| b.latency_ms.total_cmp(&a.latency_ms));
        let row = |one: &&Listed| {
            let name = format!("{}: {} at {:.2} s", one.interaction, one.kind, one.at_ms / 1000.0);
            [name].into_iter().chain(one.figures().map(whole)).collect()
        };
        Table {
            title: "The slowest interactions as recorded (ms)".to_owned(),
            header: ["interaction", "latency"].into_iter().chain(Timing::PHASES).collect(),
            rows: slowest.iter().take(MOST_INTERACTIONS).map(row).collect(),
        }
    }

    pub fn chart(&self, run: Run) -> Option<Chart> {
        let (metric, fixes) =
            (self.replayed.as_ref().filter(|_| !self.curve.is_empty())?.metric, self.fixes.as_ref()?);
        let line = |name: &str, of: fn(&Slowed) -> Option<Band>| {
            let point = |one: &Slowed| {
                of(one).map(|band| {
                    Point::new(one.cost, band.value).interval(band.high.map(|high| (band.low, high)))
                })
            };
            Series::of(name, self.curve.iter().filter_map(point).collect())
        };
        let best = fixes.changes.first().map(|fix| line(&fix.change, |one| one.best_fix));
        let lines = [line("as it is", |one| Some(one.unchanged))].into_iter().chain(best).collect();
        let (title, y) = match metric {
            INP => ("INP on slower machines", Axis::log("INP (ms)")),
            _ => ("Blocking time on slower machines", Axis::new("blocking time (ms)")),
        };
        let chart = Chart::lines(title, Axis::new("times slower than the machine that recorded"), y, lines)
            .with_subtitle(run.scenario.name())
            .with_subtitle(format!("Bands: {BAND_WORDS}"))
            .with_limit(GOOD_INP_MS, "good");
        Some(chart)
    }
}

fn functions(title: String, functions: &[Function]) -> Table {
    let row = |one: &Function| vec![one.label.clone(), whole(one.total_ms), whole(one.own_ms), one.place()];
    let rows = functions.iter().filter(|one| one.total_ms >= 0.5).map(row).collect();
    Table { title, header: vec!["function", "total (ms)", "own (ms)", "where"], rows }
}
