//! What makes a capture a poor ground for predictions.

use loopsim_replay::{Demand, Recording};

use super::forest::Forest;
use super::limiters::Permits;
use super::traffic::Window;
use crate::recording::recorded::Warning;

const LEAST_SPAN_MS: f64 = 10_000.0;
const LEAST_REQUESTS: usize = 200;
const LEAST_OF_A_ROUTE: usize = 30;
/// Costs that fall by this factor within the replayed part have not settled.
const COOLING: f64 = 1.2;
const MOST_UNEXPLAINED: f64 = 0.1;

pub(super) fn of_traffic(recording: &Recording, window: &Window, unexplained: f64) -> Vec<Warning> {
    let (mut warnings, requests, seconds) = (Vec::new(), recording.requests(), recording.span / 1000.0);
    let mut warn = |kind, message: String| warnings.push(Warning { kind, message });
    if requests > 0 && (recording.span < LEAST_SPAN_MS || requests < LEAST_REQUESTS) {
        warn(
            "short",
            format!(
                "the capture is too short: it has {requests} requests in {seconds:.1} s, and may miss rare delays. Record at least {LEAST_REQUESTS} requests and half a minute"
            ),
        );
    }
    if window.cooling > COOLING {
        warn(
            "cold",
            format!(
                "the program was still cold: its costs fell by {:.0}% during the capture, so the capacity is probably higher. Let it warm up under load, and leave that out with `capture --after`",
                100.0 - 100.0 / window.cooling
            ),
        );
    }
    if let Some(clients) = recording.clients {
        warn(
            "closed-loop",
            format!(
                "the traffic came from clients that wait for each answer ({} of them), as those of autocannon and wrk do. They send less when the service is slow, which hides the tail of its latency. The replay has such `clients` too; `-p rate=N` gives users who do not wait for each other",
                clients.count
            ),
        );
    }
    let rare: Vec<_> = recording
        .routes()
        .filter(|(_, route)| route.trees.len() < LEAST_OF_A_ROUTE)
        .map(|(_, route)| format!("`{}` ({})", route.label, route.trees.len()))
        .collect();
    if !rare.is_empty() {
        warn(
            "few-samples",
            format!("these routes have few samples, so their figures are rough: {}", rare.join(", ")),
        );
    }
    if unexplained > MOST_UNEXPLAINED {
        warn(
            "unexplained",
            format!(
                "{:.0}% of the loop's work belongs to something that began before the replayed part, and is left out. The capacity is therefore too high",
                100.0 * unexplained
            ),
        );
    }
    warnings
}

/// Those that a client gave up on are likely the slowest, so without them the tail looks better than it is.
pub(super) fn of_unanswered(unanswered: usize, answered: usize) -> Option<Warning> {
    let message = format!(
        "{unanswered} requests were never answered. No latency counts them, and the replay has their work at its recorded times only"
    );
    (unanswered * 200 > answered).then_some(Warning { kind: "unanswered", message })
}

/// A queue shows only when something waits in it.
pub(super) fn of_services(recording: &Recording, forest: &Forest, permits: &Permits) -> Vec<Warning> {
    let demands: Vec<_> = recording.routes().map(|(_, route)| Demand::of(recording, route)).collect();
    let is_felt = |service: usize| demands.iter().any(|demand| demand.on_services[service] > demand.on_loop);
    let open = forest
        .services
        .iter()
        .enumerate()
        .filter(|(service, _)| !permits.services.contains(service) && is_felt(*service));
    let labels: Vec<_> = open.map(|(_, label)| format!("`{label}`")).collect();
    let message = format!(
        "no request queued inside the program for {}, so the replay lets any number wait there at once. If a pool limits them, the capacity is too high: capture under more load",
        labels.join(" or ")
    );
    Vec::from_iter((!labels.is_empty()).then_some(Warning { kind: "unseen-limit", message }))
}
