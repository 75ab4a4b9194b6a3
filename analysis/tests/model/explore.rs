//! Exploration against the recorded races.

use std::collections::BTreeSet;

use loopsim_analysis::explain::explore::{Bounds, explore};

use crate::support::{load, order_recordings};

#[test]
fn exploration_finds_every_recorded_output_and_invents_none() {
    let mut complaints = Vec::new();
    for recording in order_recordings()
        .iter()
        .filter(|one| one.outputs.len() > 1 || !["node20", "node22"].contains(&&*one.host))
    {
        let scenario = load(&recording.path);
        let mut config = recording.config(&scenario);
        let exploration =
            explore(&scenario, &config, Bounds { runs: 120, steps: 60_000, seeds: 8 }, &|_| Vec::new())
                .unwrap();
        let found: BTreeSet<_> =
            exploration.outcomes.iter().map(|found| (found.lines.clone(), found.exit)).collect();
        if found != recording.outputs.iter().cloned().collect() || (found.len() > 1 && !exploration.complete)
        {
            complaints.push(format!("{}: {:#?}", recording.name(), exploration));
        }
        for found in &exploration.outcomes {
            config.replay = Some(found.replay.parse().unwrap());
            assert_eq!(scenario.run(&config).lines, found.lines, "{}", recording.name());
        }
    }
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}
