//! How the terminal and the page list a run's metrics.

use loopsim_core::{Outcome, Summary, Time};

/// Starvation cannot hide from these.
const LEADING: [&str; 2] = ["loop.lag", "timer.beat_delay"];
/// The groups of the host's other metrics, first what a user would feel.
const GROUPS: [&str; 11] = [
    "interaction",
    "request",
    "input",
    "frame",
    "semaphore",
    "pool",
    "network",
    "timer",
    "loop",
    "task",
    "microtask",
];
/// A shorter run cannot even hold a long task.
const BRIEF_MS: f64 = 50.0;

/// The leading metrics, the scenario's own, and then the host's. Last come those that [`is_detail`] picks.
pub fn in_order(outcome: &Outcome) -> Vec<(&str, &Summary)> {
    let mut metrics: Vec<_> =
        outcome.metrics.iter().map(|(name, summary)| (name.as_str(), summary)).collect();
    metrics.sort_by_cached_key(|&(name, _)| {
        let base = name.split('[').next().unwrap_or(name);
        let leading = LEADING.iter().position(|known| *known == base);
        (is_detail(name), leading.unwrap_or(LEADING.len()), group(base), base)
    });
    metrics
}

fn group(name: &str) -> Option<usize> {
    name.split_once('.').and_then(|(group, _)| GROUPS.iter().position(|known| *known == group))
}

/// Whether the run is a quiz about order, which has no use for figures: it printed, was over at once, and
/// neither recorded anything nor served a request.
pub fn is_about_order(outcome: &Outcome) -> bool {
    let measures = outcome.metrics.keys().any(|name| group(name).is_none() || name == "request.latency");
    outcome.time < Time::from_ms(BRIEF_MS) && !outcome.lines.is_empty() && !measures
}

/// Whether it is one source's or one callback's share of a metric that every task feeds.
pub fn is_detail(name: &str) -> bool {
    ["task.delay.", "task.delay[", "task.duration[", "loop.lag["].iter().any(|start| name.starts_with(start))
}

/// One statistic to so many `decimals`, with ≥ before a lower bound.
pub fn figure(summary: &Summary, stat: &str, decimals: usize) -> String {
    let decimals = if matches!(stat, "count" | "censored") { 0 } else { decimals };
    let mark = if summary.is_lower_bound(stat) { "≥ " } else { "" };
    let digits = format!("{:.decimals$}", summary.stat(stat).unwrap_or_default());
    let is_zero = digits.parse() == Ok(0.0);
    format!("{mark}{}", if is_zero { digits.trim_start_matches('-') } else { &digits })
}
