//! A sweep's folder: who may write to it, and what may be kept or replaced in it.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs;
use std::path::{Path, PathBuf};

use loopsim_core::Failure;

use super::journal::{self, Journal};
use super::manifest::{self, Manifest};
use super::tables;
use crate::folder::{self, Folder};

/// A folder that this process alone may write to. The system frees the lock however the process ends.
pub(super) struct Store {
    pub folder: Folder,
    /// What the scenario has read in the stored runs, with hashes.
    files: BTreeMap<String, String>,
}

/// Says what is wrong with stored runs that the manifests alone would let stand.
pub(super) type Doubt<'a> = &'a dyn Fn(&Manifest, &Journal) -> Result<Option<String>, Failure>;

impl Store {
    /// Claims `folder` for `manifest`, and gives the runs in it that serve.
    ///
    /// Results that the sweep would lose or misuse are refused or, with `force`, removed.
    pub fn open(
        folder: &Path,
        manifest: &Manifest,
        force: bool,
        doubt: Doubt,
    ) -> Result<(Store, Journal), Failure> {
        let mut store = Store { folder: Folder::open(folder, "sweep")?, files: manifest.files_read.clone() };
        let mut journal = Journal::scan(folder, manifest)?;
        let stored = Manifest::read(folder);
        match store.obstacle(manifest, &stored, &journal, doubt)? {
            None if journal.runs().next().is_none() => {}
            None => store.files.extend(stored?.into_iter().flat_map(|stored| stored.files_read)),
            Some(_) if force => {
                store.folder.commit()?;
                folder::remove(&folder.join(journal::FILE))?;
                journal = Journal::scan(folder, manifest)?;
            }
            Some(obstacle) => {
                let remedy = "choose another folder with --out, or replace them with --force";
                return Err(Failure::input(format!("{} holds {obstacle}; {remedy}", folder.display())));
            }
        }
        manifest.write(folder, &store.files)?;
        Ok((store, journal))
    }

    /// Notes the files that runs have read. That comes before their results, which a crash would leave unguarded.
    pub fn note_files(&mut self, manifest: &Manifest, read: Vec<(String, PathBuf)>) -> Result<(), Failure> {
        let known = self.files.len();
        for (name, path) in read {
            if let Entry::Vacant(entry) = self.files.entry(name) {
                entry.insert(manifest::hash_file(&path)?);
            }
        }
        if self.files.len() > known { manifest.write(self.folder.path(), &self.files) } else { Ok(()) }
    }

    fn obstacle(
        &self,
        manifest: &Manifest,
        stored: &Result<Option<Manifest>, Failure>,
        journal: &Journal,
        doubt: Doubt,
    ) -> Result<Option<String>, Failure> {
        let stored = match stored {
            Ok(Some(stored)) => stored,
            Ok(None) => return Ok(self.other_results(manifest)),
            Err(unreadable) => return Ok(Some(format!("results that cannot be read: {unreadable}"))),
        };
        if journal.strangers == 0 && journal.runs().next().is_none() {
            return Ok(self.other_results(manifest).and_then(|_| manifest.difference(stored)));
        }
        if let Some(difference) = manifest.scenario_difference(stored) {
            return Ok(Some(difference));
        }
        if let Some(shard) = stored.shard.filter(|_| stored.shard != manifest.shard) {
            return Ok(Some(format!("the results of shard {shard}")));
        }
        if stored.shard != manifest.shard {
            return Ok(Some("the results of a whole sweep".into()));
        }
        if journal.strangers > 0 {
            return Ok(manifest.difference(stored).or(Some("runs of another sweep".into())));
        }
        doubt(stored, journal)
    }

    /// Files that no manifest answers for.
    fn other_results(&self, manifest: &Manifest) -> Option<String> {
        let ours = [journal::FILE, tables::RUNS, tables::SUMMARY];
        let file = ours.into_iter().find(|file| self.folder.path().join(file).is_file());
        file.map(|file| format!("a {file} of unknown origin")).or_else(|| {
            let run: serde_json::Value =
                serde_json::from_slice(&fs::read(self.folder.path().join("summary.json")).ok()?).ok()?;
            let scenario = run["scenario"].as_str().filter(|name| *name != manifest.scenario.name)?;
            Some(format!("results of another scenario, `{scenario}`"))
        })
    }
}
