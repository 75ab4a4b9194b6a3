//! How the terminal and the page list a run's metrics.

use loopsim_core::{Outcome, Summary};

/// Starvation cannot hide from these.
const LEADING: [&str; 2] = ["loop.lag", "timer.beat_delay"];
/// The groups of the host's other metrics, first what a user would feel.
const GROUPS: [&str; 10] =
    ["request", "input", "frame", "semaphore", "pool", "network", "timer", "loop", "task", "microtask"];

/// The leading metrics, the scenario's own, and then the host's. Last come those that [`is_detail`] picks.
pub fn in_order(outcome: &Outcome) -> Vec<(&str, &Summary)> {
    let mut metrics: Vec<_> =
        outcome.metrics.iter().map(|(name, summary)| (name.as_str(), summary)).collect();
    metrics.sort_by_cached_key(|&(name, _)| {
        let base = name.split('[').next().unwrap_or(name);
        let leading = LEADING.iter().position(|known| *known == base);
        let group =
            base.split_once('.').and_then(|(group, _)| GROUPS.iter().position(|known| *known == group));
        (is_detail(name), leading.unwrap_or(LEADING.len()), group, base)
    });
    metrics
}

/// Whether it is one source's or one callback's share of a metric that every task feeds.
pub fn is_detail(name: &str) -> bool {
    ["task.delay.", "task.delay[", "task.duration[", "loop.lag["].iter().any(|start| name.starts_with(start))
}

/// One statistic to so many `decimals`, with ≥ before a lower bound.
pub fn figure(summary: &Summary, stat: &str, decimals: usize) -> String {
    let decimals = if matches!(stat, "count" | "censored") { 0 } else { decimals };
    let mark = if summary.is_lower_bound(stat) { "≥ " } else { "" };
    format!("{mark}{:.decimals$}", summary.stat(stat).unwrap_or_default())
}
