//! A service's forecast for people: sentences, tables and a chart, the same in a terminal and on a page.

use loopsim_core::Summary;
use loopsim_replay::{BAND_WORDS, SENSITIVE_LOAD};

use super::figures::{Background, Fix, Loaded, Outlook};
use crate::charts::{Axis, Chart, Point, Series};
use crate::explain::forecast::table::{Band, Table, rough};
use crate::explain::watch::Run;

impl Outlook {
    /// What the user asked for, before any table.
    pub fn answer(&self) -> Vec<String> {
        let Some(most) = &self.capacity else { return Vec::new() };
        let (rate, share) = (rough(self.load.0), self.load.0 / most.rate);
        let share = if self.load.1.is_some() { share.min(1.0) } else { share };
        let load = match self.load.1 {
            Some(clients) => format!("Waiting clients ({clients} of them) get {rate} answers a second"),
            None => format!("This replay has {rate} requests a second"),
        };
        let latency = match self.p99 {
            Some(p99) if share <= SENSITIVE_LOAD => format!(" The p99 of their latency is {p99} ms."),
            Some(p99) if self.load.1.is_some() => format!(
                " The p99 of their latency is {p99} ms. Users who do not wait for each other would see a far longer tail at this rate."
            ),
            Some(_) if share < 1.0 => " So near to it, the latency is too sensitive to predict.".to_owned(),
            Some(_) => {
                " The queue grows for as long as that lasts, so the latency cannot be predicted.".to_owned()
            }
            None => String::new(),
        };
        vec![
            format!(
                "The capacity is {} requests a second. The first to saturate is {}.",
                Band::new(most.rate, most.low, Some(most.high)),
                most.words
            ),
            format!("{load}, which is {:.0}% of the capacity.{latency}", 100.0 * share),
            "The figures in brackets hold if all costs are 20% lower or higher than recorded.".to_owned(),
        ]
    }

    /// With at most `most_fixes` of the fixes.
    pub fn tables(&self, most_fixes: usize) -> Vec<Table> {
        let quantiles = |latency: &Option<Summary>| {
            let figure = |all: &Summary, stat| {
                format!(
                    "{}{}",
                    if all.is_lower_bound(stat) { "≥ " } else { "" },
                    rough(all.stat(stat).unwrap_or(0.0))
                )
            };
            latency
                .map_or("none".to_owned(), |all| format!("{} / {}", figure(&all, "p50"), figure(&all, "p99")))
        };
        let is_replayed = self.routes.iter().any(|route| route.latency[1].is_some());
        let routes = self.routes.iter().map(|route| {
            let costs = [route.loop_ms, route.pool_ms, route.downstream_ms].map(rough);
            [route.label.clone(), route.count.to_string()]
                .into_iter()
                .chain(costs)
                .chain(route.latency.iter().take(1 + usize::from(is_replayed)).map(quantiles))
                .collect()
        });
        // Node's own housekeeping would only be clutter.
        let is_felt =
            |one: &&Background| self.routes.is_empty() || one.loop_ms >= 1.0 || one.loop_ratio >= 0.001;
        let background = self.background.iter().filter(is_felt).map(|one| {
            let period = one.period_ms.map_or("irregular".to_owned(), |period| period.to_string());
            vec![
                one.label.clone(),
                one.count.to_string(),
                period,
                rough(one.loop_ms),
                format!("{:.1}%", 100.0 * one.loop_ratio),
            ]
        });
        let replayed = if self.is_changed { "changed p50 / p99" } else { "replayed p50 / p99" };
        let mut tables = vec![
            Table {
                title: "What a request cost as recorded, and its latency (ms)".to_owned(),
                header: ["route", "count", "loop", "pool", "downstream", "recorded p50 / p99"]
                    .into_iter()
                    .chain(is_replayed.then_some(replayed))
                    .collect(),
                rows: routes.collect(),
            },
            Table {
                title: "Background work as recorded".to_owned(),
                header: vec!["name", "count", "period (ms)", "loop (ms)", "share of the loop"],
                rows: background.collect(),
            },
        ];
        tables.extend(self.fixes.iter().map(|fixes| {
            let row = |fix: &Fix| {
                vec![fix.change.clone(), fix.p99.to_string(), fix.capacity.to_string(), fix.param.clone()]
            };
            Table {
                title: format!(
                    "What each change would give at {} requests a second, the best first",
                    rough(fixes.rate)
                ),
                header: vec!["change", "p99 (ms)", "capacity (requests/s)", "try it with -p"],
                rows: [&fixes.unchanged]
                    .into_iter()
                    .chain(fixes.changes.iter().take(most_fixes))
                    .map(row)
                    .collect(),
            }
        }));

        tables
    }

    pub(crate) fn chart(&self, run: Run) -> Option<Chart> {
        let most = self.capacity.as_ref().filter(|_| !self.curve.is_empty())?;
        let line = |name, stat: fn(&Loaded) -> Band| {
            let point = |one: &Loaded| {
                Point::new(one.rate, stat(one).value)
                    .interval(stat(one).high.map(|high| (stat(one).low, high)))
            };
            Series::of(name, self.curve.iter().map(point).collect())
        };
        let (x, y) = (Axis::new("load (requests/s)"), Axis::log("latency (ms)"));
        let chart = Chart::lines(
            "Latency against load",
            x,
            y,
            vec![line("p99", |one| one.p99), line("p50", |one| one.p50)],
        )
        .with_subtitle(format!("{}, with Poisson arrivals", run.scenario.name()))
        .with_subtitle(format!("Bands: {BAND_WORDS}, as far as the higher costs are no overload"))
        .with_shades(&[(SENSITIVE_LOAD * most.rate, most.rate)], "too sensitive to predict")
        .with_x_limit(most.rate, "capacity");
        Some(chart)
    }
}
