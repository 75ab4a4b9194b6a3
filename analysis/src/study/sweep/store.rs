//! A sweep's folder: what may be kept or replaced in it.

use std::collections::BTreeMap;
use std::fs;

use loopsim_core::Failure;

use super::journal::{Journal, RunId};
use super::manifest::{self, Manifest};
use super::series::SERIES;
use super::tables::{RUNS, SUMMARY, TUNE};
use crate::folder::{self, Folder, JOURNAL, MANIFEST, cannot};
use crate::study::output::Output;
use crate::study::record::Record;

/// A locked folder, and the runs in it that serve.
pub(crate) struct Store {
    pub folder: Folder,
    pub journal: Journal,
    /// What opening it has changed.
    pub notes: Vec<String>,
    /// How many runs this process has done.
    pub fresh: u64,
    /// What the scenario has read in the stored runs, with hashes.
    files: BTreeMap<String, String>,
}

/// Indexes a folder's journal.
type Scan = fn(&std::path::Path, &Manifest) -> Result<Journal, Failure>;
/// Says what is wrong with stored runs that the manifests alone would let stand.
type Doubt<'a> = &'a dyn Fn(&Manifest, &Journal) -> Result<Option<String>, Failure>;

impl Store {
    /// Claims the output folder for `manifest`.
    ///
    /// Results that the sweep would lose or misuse are refused or, with `force`, removed.
    pub(super) fn open(
        output: &Output,
        manifest: &Manifest,
        scan: Scan,
        doubt: Doubt,
    ) -> Result<Store, Failure> {
        let path = &output.folder;
        let folder = Folder::open(path, "sweep")?;
        let stored = Manifest::read(path);
        let older = stored.iter().flatten().find(|stored| stored.format_version < manifest.format_version);
        // The runs of an older format are told from another sweep's as that format did it.
        let as_stored = older.map(|older| manifest.in_format_of(older));
        let journal = scan(path, as_stored.as_ref().unwrap_or(manifest))?;
        let mut store =
            Store { folder, journal, notes: vec![], fresh: 0, files: manifest.files_read.clone() };
        let obstacle = match &as_stored {
            Some(as_stored) => store.obstacle(as_stored, &stored, &|_, _| Ok(None))?,
            None => store.obstacle(manifest, &stored, doubt)?,
        };
        let is_reused = obstacle.is_none() && older.is_none();
        match (obstacle, stored.iter().flatten().next()) {
            (None, Some(stored)) if !store.journal.is_empty() && is_reused => store.adopt(manifest, stored),
            (None, Some(stored)) if !store.journal.is_empty() => store.set_aside(stored)?,
            (None, _) => {}
            (Some(_), _) if output.force => {
                store.folder.commit()?;
                folder::remove(&path.join(JOURNAL))?;
            }
            (Some(obstacle), _) => {
                let remedy = "choose another folder with --out, or replace them with --force";
                return Err(Failure::input(format!("{} holds {obstacle}; {remedy}", path.display())));
            }
        }
        if !is_reused {
            store.journal = scan(path, manifest)?;
        }
        manifest.write(path, &store.files)?;
        Ok(store)
    }

    /// Stores a run that was just done. `files` has the hashes of all that the runs have read.
    pub(super) fn keep(
        &mut self,
        manifest: &Manifest,
        run: RunId,
        record: Record,
        files: BTreeMap<String, String>,
    ) -> Result<(), Failure> {
        let known = self.files.len();
        for (name, hash) in files {
            if *self.files.entry(name.clone()).or_insert_with(|| hash.clone()) != hash {
                let (folder, cause) = (self.folder.path().display(), manifest::edited(&name));
                return Err(Failure::input(format!("{folder} holds {cause} while the sweep ran")));
            }
        }
        // This comes before the result, which a crash would otherwise leave unguarded.
        if self.files.len() > known {
            manifest.write(self.folder.path(), &self.files)?;
        }
        self.journal.add(run, record)?;
        self.fresh += 1;
        Ok(())
    }

    fn adopt(&mut self, manifest: &Manifest, stored: &Manifest) {
        self.files.extend(stored.files_read.clone());
        if manifest.with_highest_limits(stored) != manifest.settings {
            self.notes.push("the stored runs had higher limits, which they may have needed".into());
        }
    }

    /// Keeps the two files of an older format under other names.
    fn set_aside(&mut self, stored: &Manifest) -> Result<(), Failure> {
        let (folder, version) = (self.folder.path(), stored.format_version);
        let names = (1..).map(|copy| {
            let copy = if copy == 1 { String::new() } else { format!("-{copy}") };
            [MANIFEST, JOURNAL].map(|name| name.replace('.', &format!(".format-{version}{copy}.")))
        });
        let is_free = |[_, journal]: &[String; 2]| !folder.join(journal).exists();
        let [manifest, journal] = names.into_iter().find(is_free).expect("the names do not run out");
        fs::copy(folder.join(MANIFEST), folder.join(&manifest))
            .and_then(|_| fs::rename(folder.join(JOURNAL), folder.join(&journal)))
            .map_err(cannot("write", &folder.join(&journal)))?;
        self.notes.push(format!(
            "the folder held a sweep of format {version}, whose runs lack the newer statistics and come from an older \
             model, so they are done again; the old ones are kept in {journal} and {manifest}"
        ));
        Ok(())
    }

    fn obstacle(
        &self,
        manifest: &Manifest,
        stored: &Result<Option<Manifest>, Failure>,
        doubt: Doubt,
    ) -> Result<Option<String>, Failure> {
        let stored = match stored {
            Ok(Some(stored)) => stored,
            Ok(None) => return Ok(self.other_results(manifest)),
            Err(unreadable) => return Ok(Some(format!("results that cannot be read: {unreadable}"))),
        };
        if self.journal.strangers == 0 && self.journal.is_empty() {
            return Ok(self.other_results(manifest).and_then(|_| manifest.difference(stored)));
        }
        if let Some(difference) = manifest.scenario_difference(stored).or(manifest.kind_difference(stored)) {
            return Ok(Some(difference));
        }
        if let Some(shard) = stored.shard.filter(|_| stored.shard != manifest.shard) {
            return Ok(Some(format!("the results of shard {shard}")));
        }
        if stored.shard != manifest.shard {
            return Ok(Some("the results of a whole sweep".into()));
        }
        if self.journal.strangers > 0 {
            return Ok(manifest.difference(stored).or(Some("runs of another sweep".into())));
        }
        doubt(stored, &self.journal)
    }

    /// Files that no manifest answers for.
    fn other_results(&self, manifest: &Manifest) -> Option<String> {
        let folder = self.folder.path();
        let optional = [(SERIES, !manifest.series.is_empty()), (TUNE, manifest.tuned)];
        let optional = optional.into_iter().filter(|(_, is_written)| *is_written).map(|(file, _)| file);
        let file =
            [JOURNAL, RUNS, SUMMARY].into_iter().chain(optional).find(|file| folder.join(file).is_file());
        file.map(|file| format!("a {file} of unknown origin")).or_else(|| {
            let run: serde_json::Value =
                serde_json::from_slice(&fs::read(folder.join("summary.json")).ok()?).ok()?;
            let scenario = run["scenario"].as_str().filter(|name| *name != manifest.scenario.name)?;
            Some(format!("results of another scenario, `{scenario}`"))
        })
    }
}
