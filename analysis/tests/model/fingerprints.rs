//! A hash of all that each built-in scenario does on each host, which shows when a change of the code
//! has changed a result. After an intended change, run this with `FINGERPRINTS=update`.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use loopsim_analysis::scenario::{BUILT_IN, Scenario, Setup};
use loopsim_core::{Event, Limits, Observer, Sites, Time};
use sha2::{Digest, Sha256};

const HOSTS: [&str; 6] = ["chromium", "html", "node18", "node20", "node22", "node24"];

#[derive(Default)]
struct Schedule(Sha256);

impl Observer for Schedule {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        if let Event::Ended { task, started } = event {
            let times = [task.scheduled, task.due, task.ready, *started, now].map(Time::nanos);
            self.0.update(format!("{} {} {times:?}", task.id, sites[task.site].label));
        }
    }
}

fn short(hash: &[u8]) -> String {
    hash[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The scenario, the host, how it ended, and hashes of its tasks' times, its metrics and its words.
fn fingerprint(name: &str, host: &str) -> String {
    let scenario = Scenario::load(name, &Limits::default()).unwrap();
    let config = Setup { host: Some(host.to_owned()), ..Setup::default() }.config(&scenario).unwrap();
    let schedule = Rc::new(RefCell::new(Schedule::default()));
    let outcome = scenario.run_observed(&config, schedule.clone());
    let mut metrics = String::new();
    for (name, of) in &outcome.metrics {
        write!(
            metrics,
            "{name} {:?}",
            (of.count, of.censored, of.mean, of.min, of.p50, of.p90, of.p99, of.max)
        )
        .unwrap();
    }
    let findings: Vec<_> = outcome.findings.iter().map(|one| (one.kind, &one.message, one.line)).collect();
    let words = format!("{:?} {findings:?} {:?}", outcome.lines, outcome.error.map(|error| error.line));
    let hashes = [schedule.take().0.finalize(), Sha256::digest(metrics), Sha256::digest(words)];
    format!("{name} {host} {} {}\n", outcome.end.name(), hashes.map(|hash| short(&hash)).join(" "))
}

#[test]
fn every_built_in_scenario_gives_its_known_results_on_every_host() {
    let found: String =
        BUILT_IN.iter().flat_map(|scenario| HOSTS.map(|host| fingerprint(scenario.name, host))).collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/model/fingerprints.txt");
    if std::env::var("FINGERPRINTS").is_ok_and(|word| word == "update") {
        std::fs::write(path, &found).unwrap();
    }
    let known = std::fs::read_to_string(path).unwrap();
    let changed: Vec<_> = found.lines().filter(|line| !known.lines().any(|known| known == *line)).collect();
    assert!(changed.is_empty() && found.lines().count() == known.lines().count(), "changed: {changed:#?}");
}
