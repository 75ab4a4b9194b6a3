//! The order cases, in both languages.

use std::collections::BTreeSet;

use loopsim_analysis::scenario::Scenario;

use crate::support::{Recording, load, order_recordings, truth};

/// What is wrong with the outputs over seeds 1 to 20: one that was not recorded, or a recorded one that never came.
fn complaint(recording: &Recording, scenario: &Scenario) -> Option<String> {
    let mut config = recording.config(scenario);
    let outcomes = (1..=20).map(|seed| {
        config.seed = seed;
        let outcome = scenario.run(&config);
        (outcome.lines, outcome.exit)
    });
    let (found, recorded) = (outcomes.collect::<BTreeSet<_>>(), recording.outputs.iter().cloned().collect());
    (found != recorded).then(|| format!("{}:\n   found {found:?}\nrecorded {recorded:?}", recording.name()))
}

#[test]
fn javascript_gives_exactly_the_recorded_outputs_on_every_host_and_seed() {
    let recordings = order_recordings();
    assert!(recordings.len() > 250);
    let complaints: Vec<_> =
        recordings.iter().filter_map(|recording| complaint(recording, &load(&recording.path))).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn rhai_versions_of_the_cases_give_the_same() {
    let translated = |recording: &Recording| {
        truth("rhai").join(recording.path.with_extension("rhai").file_name().unwrap())
    };
    let recordings: Vec<_> =
        order_recordings().into_iter().filter(|recording| translated(recording).exists()).collect();
    let cases: BTreeSet<_> = recordings.iter().map(translated).collect();
    assert!(cases.len() >= 30 && cases.len() == truth("rhai").read_dir().unwrap().count());
    let complaints: Vec<_> = recordings
        .iter()
        .filter_map(|recording| complaint(recording, &load(&translated(recording))))
        .collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}
