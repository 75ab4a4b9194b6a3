//! Joining shards into the folder that one machine would have written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use loopsim_core::Failure;

use super::finish::finish;
use super::journal::{Journal, RunId};
use super::manifest::Manifest;
use super::results::Results;
use super::schedule::Schedule;
use super::shard::Shard;
use super::store::Store;
use crate::folder::MANIFEST;
use crate::study::output::Output;

/// How many missing shards an error lists.
const NAMED_SHARDS: usize = 20;

type Shards<'a> = Vec<(Shard, &'a Path)>;

/// Joins the shards in `folders`. One whole sweep is a set of shards too, which makes its tables anew.
///
/// Nothing is written unless each shard of one sweep is there once, and complete.
pub fn merge(folders: &[PathBuf], output: &Output) -> Result<Results, Failure> {
    let (mut manifest, shards) = gather(folders, &output.folder)?;
    let mut parts = Vec::new();
    for (shard, folder) in shards {
        manifest.shard = Some(shard);
        let journal = Journal::for_merging(folder, &manifest)?;
        parts.push((complete_runs(&manifest, &journal, folder)?, journal.without_keys()));
    }
    manifest.shard = None;

    let same_release = |stored: &Manifest, _: &Journal| {
        Ok((stored.loopsim_version != manifest.loopsim_version).then(|| "another release's results".into()))
    };
    let mut store = Store::open(output, &manifest, Journal::for_merging, &same_release)?;
    for (runs, journal) in parts {
        for line in journal.lines(runs.into_iter()) {
            let (run, line) = line?;
            store.journal.append(run, &line)?;
        }
    }
    finish(store, &manifest, Schedule::new(&manifest), output)
}

/// The sweep that `folders` belong to, and the folder of each of its shards.
fn gather<'a>(folders: &'a [PathBuf], out: &Path) -> Result<(Manifest, Shards<'a>), Failure> {
    let refuse = |cause: String| Err(Failure::input(cause));
    let shard_of = |manifest: &Manifest| manifest.shard.unwrap_or(Shard { index: 1, of: 1 });
    let first = folders.first().ok_or_else(|| Failure::input("there are no shards to merge"))?;
    let mut sweep = read(first)?;
    let (of, first) = (shard_of(&sweep).of, first.display());
    let mut found: BTreeMap<u32, &Path> = BTreeMap::new();
    for folder in folders {
        let manifest = read(folder)?;
        let (shard, name) = (shard_of(&manifest), folder.display());
        if let Some(difference) = sweep.difference(&manifest) {
            return refuse(format!(
                "{name} (shard {shard}) is foreign to the sweep in {first}: it holds {difference}"
            ));
        }
        if shard.of != of {
            return refuse(format!(
                "{name} (shard {shard}) is foreign to the sweep in {first}, which has {of} shards"
            ));
        }
        if let Some(earlier) = found.insert(shard.index, folder) {
            return refuse(format!("shard {shard} is repeated: in {} and in {name}", earlier.display()));
        }
        if manifest.tuned {
            return refuse(format!("{name} holds the results of `loopsim tune`, which has no shards"));
        }
        // Shards may have had their limits raised one by one.
        sweep.settings = sweep.with_highest_limits(&manifest);
        for (ours, theirs) in sweep.precision.iter_mut().zip(manifest.precision) {
            ours.max_reps = ours.max_reps.max(theirs.max_reps);
        }
        sweep.files_read.extend(manifest.files_read);
        if out.canonicalize().ok() == folder.canonicalize().ok() {
            return refuse(format!("{name} is one of the shards; choose another folder with --out"));
        }
    }
    let missing = (1..=of).filter(|index| !found.contains_key(index)).take(NAMED_SHARDS);
    match &missing.map(|index| Shard { index, of }.to_string()).collect::<Vec<_>>()[..] {
        [] => Ok((sweep, found.into_iter().map(|(index, folder)| (Shard { index, of }, folder)).collect())),
        [one] => refuse(format!("shard {one} is missing")),
        many => refuse(format!(
            "{} shards are missing, among them {}",
            of as usize - found.len(),
            many.join(", ")
        )),
    }
}

fn read(folder: &Path) -> Result<Manifest, Failure> {
    let absent =
        || Failure::input(format!("{} is not a sweep's folder: it has no {}", folder.display(), MANIFEST));
    Manifest::read(folder)?.ok_or_else(absent)
}

fn complete_runs(manifest: &Manifest, journal: &Journal, folder: &Path) -> Result<Vec<RunId>, Failure> {
    let mut schedule = Schedule::new(manifest);
    let missing = match schedule.lacking(journal) {
        0 => schedule.missing(journal)?.len() as u64,
        lacking => lacking,
    };
    let limits = Some(manifest.limit_flags()).filter(|flags| !flags.is_empty());
    let limits = limits.map_or(String::new(), |flags| format!(", with {flags},"));
    match manifest.shard.filter(|_| missing > 0) {
        None => Ok(schedule.runs().collect()),
        Some(shard) => Err(Failure::input(format!(
            "shard {shard} in {} is unfinished, with {missing} of its runs to go; run its command again{limits} to resume it",
            folder.display()
        ))),
    }
}
