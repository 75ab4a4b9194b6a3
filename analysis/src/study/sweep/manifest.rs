//! `manifest.json`: all that decides a sweep's tables, so that they can be made without the scenario.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use loopsim_core::Failure;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Shard;
use crate::folder::{cannot, replace};
use crate::scenario::settings::{HOST, LABEL, SEED, Settings, seed_of_rep};
use crate::study::budget::{Budget, Measure};

pub(super) const FILE: &str = "manifest.json";
pub(super) const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub format_version: u32,
    pub loopsim_version: String,
    pub scenario: Identity,
    /// What holds at every point.
    pub settings: Settings,
    /// The hash of each host that is a file.
    pub host_files: BTreeMap<String, String>,
    pub reps: u32,
    pub precision: Option<Precision>,
    pub metrics: Vec<Measure>,
    pub budgets: Vec<Budget>,
    pub shard: Option<Shard>,
    pub columns: Vec<String>,
    /// For each point, its value in each column.
    pub points: Vec<Vec<String>>,
    /// The hash of each import and data file that a run has read, by its name in the scenario's folder.
    #[serde(skip_serializing)]
    pub files_read: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Identity {
    pub name: String,
    /// As it was typed.
    pub path: String,
    pub hash: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Precision {
    /// The most that half an interval may be, as a share of its mean.
    pub share: f64,
    pub max_reps: u32,
}

impl Manifest {
    /// The manifest in `folder`, if there is one.
    pub fn read(folder: &Path) -> Result<Option<Manifest>, Failure> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u32,
        }
        let path = folder.join(FILE);
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(cannot("read", &path))?,
        };
        let refuse = |cause: String| Failure::input(cause).at(&path.display().to_string(), None);
        let damaged = |cause: serde_json::Error| refuse(format!("this is not a sweep's manifest ({cause})"));
        let Versioned { format_version } = serde_json::from_slice(&bytes).map_err(damaged)?;
        if format_version != FORMAT_VERSION {
            return Err(refuse(format!("format version {format_version} needs a newer loopsim")));
        }
        let manifest: Manifest = serde_json::from_slice(&bytes).map_err(damaged)?;
        if manifest.points.iter().any(|point| point.len() != manifest.columns.len()) {
            return Err(refuse("a point does not fit the columns".into()));
        }
        Ok(Some(manifest))
    }

    /// The columns and values of one point.
    pub fn cells(&self, point: usize) -> impl Iterator<Item = (&str, &str)> {
        self.columns.iter().map(String::as_str).zip(self.points[point].iter().map(String::as_str))
    }

    pub fn settings_at(&self, point: usize) -> Settings {
        let mut settings = self.settings.clone();
        self.cells(point)
            .filter(|(column, value)| *column != LABEL && !value.is_empty())
            .for_each(|(column, value)| settings.put(column, value));
        settings
    }

    /// The seed of a point's first replication.
    pub fn seed_at(&self, point: usize) -> u64 {
        let own =
            self.cells(point).find(|(column, _)| *column == SEED).and_then(|(_, seed)| seed.parse().ok());
        own.unwrap_or_else(|| self.settings.seed())
    }

    /// A point for people: `chunk=5, host=node24`.
    pub fn describe(&self, point: usize) -> String {
        let cells = self.cells(point).filter(|(_, value)| !value.is_empty());
        cells.map(|(column, value)| format!("{column}={value}")).collect::<Vec<_>>().join(", ")
    }

    /// The command that repeats a run.
    pub fn replay(&self, point: usize, rep: u32) -> String {
        format!(
            "{}{} --seed {}",
            self.shared_command(),
            self.own_flags(point),
            seed_of_rep(self.seed_at(point), rep)
        )
    }

    /// The start of every run's command.
    pub fn shared_command(&self) -> String {
        self.settings.clone().without(|name| name == SEED || self.varies(name)).command(&self.scenario.path)
    }

    /// What a point adds to it, apart from the seed.
    pub fn own_flags(&self, point: usize) -> String {
        self.settings_at(point).without(|name| name == SEED || !self.varies(name)).flags()
    }

    fn varies(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column == name)
    }

    /// The name of a point's runs in the journal. It depends on the point's settings, not on its place.
    pub fn key(&self, point: usize) -> u64 {
        let settings = self.settings_at(point);
        let mut hasher = Sha256::new();
        let host_file = settings.get(HOST).and_then(|host| self.host_files.get(host));
        for part in
            settings.pairs().flat_map(|(name, value)| [name, value]).chain(host_file.map(String::as_str))
        {
            hasher.update(part);
            hasher.update([0]);
        }
        hasher.finalize().iter().take(8).fold(0, |key, byte| key << 8 | u64::from(*byte))
    }

    /// The first way in which `other` is not the same sweep, whichever shard it is.
    pub fn difference(&self, other: &Manifest) -> Option<String> {
        let differs = |what: &str, same: bool| (!same).then(|| what.to_owned());
        self.scenario_difference(other)
            .or_else(|| differs("a sweep over other columns", self.columns == other.columns))
            .or_else(|| self.settings.difference(&other.settings))
            .or_else(|| differs("a sweep over other points", self.points == other.points))
            .or_else(|| {
                differs("a sweep on another version of a host's file", self.host_files == other.host_files)
            })
            .or_else(|| differs("a sweep with other --reps", self.reps == other.reps))
            .or_else(|| differs("a sweep with another --precision", self.precision == other.precision))
            .or_else(|| differs("a sweep with another --metric", self.metrics == other.metrics))
            .or_else(|| differs("a sweep with another --budget", self.budgets == other.budgets))
            .or_else(|| differs("another release's results", self.loopsim_version == other.loopsim_version))
    }

    pub fn scenario_difference(&self, other: &Manifest) -> Option<String> {
        let name = &other.scenario.name;
        if self.scenario.hash != other.scenario.hash && *name != self.scenario.name {
            return Some(format!("results of another scenario, `{name}`"));
        }
        if self.scenario.hash != other.scenario.hash {
            return Some(format!("results of `{name}` with other source text: the scenario was edited"));
        }
        let edited =
            |(file, hash): &(&String, &String)| self.files_read.get(*file).is_some_and(|own| own != *hash);
        other.files_read.iter().find(edited).map(|(file, _)| self::edited(file))
    }

    /// Stores it, with `files` as all that the scenario has read.
    pub fn write(&self, folder: &Path, files: &BTreeMap<String, String>) -> Result<(), Failure> {
        #[derive(Serialize)]
        struct Stored<'a> {
            #[serde(flatten)]
            manifest: &'a Manifest,
            files_read: &'a BTreeMap<String, String>,
        }
        let stored = Stored { manifest: self, files_read: files };
        replace(&folder.join(FILE), |out| {
            serde_json::to_writer_pretty(&mut *out, &stored)?;
            writeln!(out)
        })
    }
}

pub(super) fn edited(file: &str) -> String {
    format!("results from another version of {file}: it was edited")
}

/// The SHA-256 of `bytes`, in hexadecimal.
pub(super) fn hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn hash_file(path: &Path) -> Result<String, Failure> {
    fs::read(path).map(|bytes| hash(&bytes)).map_err(cannot("read", path))
}
