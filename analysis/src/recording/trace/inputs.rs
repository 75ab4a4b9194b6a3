//! From the entries of Event Timing to presses and releases.

use indexmap::IndexSet;
use loopsim_replay::page::{Input, Timing};

use super::events::{Entry, Event, INPUTS, What};

/// An input's way to the main thread, if the trace does not give it.
const HOP_MS: f64 = 1.0;

/// In the order in which they were handled. Their steps and their drawing are still open.
pub(super) fn inputs(events: &[Event]) -> Vec<Input> {
    let entries = events.iter().filter_map(|event| {
        if let What::Input(entry) = &event.what { Some((event.at, &**entry)) } else { None }
    });
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by(|a, b| (a.0 + a.1.started).total_cmp(&(b.0 + b.1.started)));
    // One press has several events: those with its time stamp, and those that their handlers cause.
    let (mut groups, mut end): (Vec<Vec<(f64, &Entry)>>, _) = (Vec::new(), f64::MIN);
    for (at, entry) in entries {
        match groups.last_mut() {
            Some(group)
                if group[0].1.stamp == entry.stamp || entry.interaction == 0 && at + entry.started < end =>
            {
                group.push((at, entry));
            }
            _ => groups.push(vec![(at, entry)]),
        }
        end = end.max(at + entry.ended);
    }
    let (mut interactions, mut last_arrived) = (IndexSet::new(), f64::MIN);
    let input = |group: &Vec<(f64, &Entry)>| {
        let counted = group.iter().filter(|(_, entry)| entry.interaction > 0);
        let slowest = counted.max_by(|a, b| a.1.shown.total_cmp(&b.1.shown));
        // A hover that is no part of a press is left to its frame.
        let kind = group
            .iter()
            .filter_map(|(_, entry)| entry.kind)
            .min()
            .map(|kind| INPUTS[kind])
            .or(slowest.map(|_| "input"))?;
        let (happened, entry) = *slowest.unwrap_or(&group[0]);
        let (shown, started) = (happened + entry.shown, (group[0].0 + group[0].1.started).max(happened));
        let ended = group.iter().map(|(at, entry)| at + entry.ended).fold(started, f64::max).min(shown);
        // The host hands inputs over in the order of their arrival.
        last_arrived = last_arrived.max(started.min(happened + entry.arrived.unwrap_or(HOP_MS)));
        Some(Input {
            kind,
            interaction: slowest.map(|_| interactions.insert_full(entry.interaction).0),
            recorded: Timing { happened, started: started.min(ended), ended, shown, is_cut: false },
            arrived: last_arrived,
            step: 0,
            drawing: 0.0,
            was_drawn: false,
        })
    };
    groups.iter().filter_map(input).collect()
}
