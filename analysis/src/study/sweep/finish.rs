//! Making every file that follows from a sweep's journal.

use loopsim_core::Failure;

use super::factors::Factors;
use super::manifest::Manifest;
use super::results::Results;
use super::schedule::Schedule;
use super::store::Store;
use super::{report, series, tables};
use crate::study::output::Output;

pub(super) fn finish(
    store: Store,
    manifest: &Manifest,
    mut schedule: Schedule,
    output: &Output,
) -> Result<Results, Failure> {
    let Store { folder, journal, notes, fresh, .. } = store;
    let complete = schedule.missing(&journal)?.is_empty();
    let digest = tables::write(&folder, output, manifest, &schedule, &journal)?;
    let mut results = Results { complete, ..Results::new(manifest, digest) };
    let curves = series::write(&folder, manifest, &schedule, &journal)?;
    results.notes.extend(schedule.shortfall().into_iter().chain(series::notes(manifest, &curves)));
    if !complete {
        results.notes.push("the sweep was interrupted; the same command resumes it".into());
    }
    // A shard has only some runs of a point, so its charts would mislead.
    if manifest.shard.is_none() {
        results.notes.extend(Factors::of(manifest).notes());
        report::write(&folder, output, manifest, &results, &curves)?;
    }
    journal.sort()?;
    folder.commit()?;
    // These tell of the folder's past, on which no file may depend.
    results.notes.extend(notes);
    results.reused = results.runs - fresh;
    Ok(results)
}
