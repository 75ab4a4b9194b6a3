//! `manifest.json`: all that decides a sweep's tables, so that they can be made without the scenario.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use loopsim_core::{Failure, Limit};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::shard::Shard;
use crate::folder::{MANIFEST, cannot, replace};
use crate::scenario::settings::{HOST, LABEL, SEED, Settings, seed_of_rep};
use crate::study::budget::Budget;
use crate::study::figures::conditions;
use crate::study::measure::Measure;
use crate::study::units::Units;

pub(super) const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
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
    /// The metrics that are kept over time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub series: Vec<String>,
    pub budgets: Vec<Budget>,
    /// What the scenario's header says, for the labels of charts.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub units: BTreeMap<String, String>,
    /// Whether `tune` chose the runs, so that points have differing numbers of them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tuned: bool,
    pub shard: Option<Shard>,
    pub columns: Vec<String>,
    /// For each point, its value in each column.
    pub points: Vec<Vec<String>>,
    /// The hash of all else that the runs have read or looked for, by its name in the scenario's folder.
    #[serde(skip_serializing)]
    pub files_read: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub name: String,
    /// As it was typed.
    pub path: String,
    pub hash: String,
}

impl Identity {
    /// It decides how the same text is read. A built-in scenario has none, and its name decides.
    fn extension(&self) -> String {
        Path::new(&self.path).extension().map_or("rhai".into(), |own| own.to_string_lossy().to_lowercase())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Precision {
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
        let path = folder.join(MANIFEST);
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(cannot("read", &path))?,
        };
        let refuse = |cause: String| Failure::input(cause).at(&path.display().to_string(), None);
        let damaged = |cause: serde_json::Error| refuse(format!("this is not a sweep's manifest ({cause})"));
        let Versioned { format_version } = serde_json::from_slice(&bytes).map_err(damaged)?;
        if format_version > FORMAT_VERSION {
            return Err(refuse(format!("format version {format_version} needs a newer loopsim")));
        }
        let manifest: Manifest = serde_json::from_slice(&bytes).map_err(damaged)?;
        if manifest.points.iter().any(|point| point.len() != manifest.columns.len()) {
            return Err(refuse("a point does not fit the columns".into()));
        }
        if format_version == 0 || manifest.reps == 0 || manifest.shard.is_some_and(|shard| !shard.is_valid())
        {
            return Err(refuse("its format_version, reps or shard is out of range".into()));
        }
        Ok(Some(manifest))
    }

    /// What the user named with `--metric` or in a budget.
    pub fn chosen(&self) -> Vec<Measure> {
        let mut chosen = Vec::new();
        for measure in self.metrics.iter().chain(self.budgets.iter().map(|budget| &budget.measure)) {
            if !chosen.contains(measure) {
                chosen.push(measure.clone());
            }
        }
        chosen
    }

    /// The limits that are not the defaults, as flags.
    pub fn limit_flags(&self) -> String {
        self.settings.clone().without(|name| !is_limit(name)).flags().trim().to_owned()
    }

    /// The settings, with each limit at the higher of its own value and `other`'s.
    pub fn with_highest_limits(&self, other: &Manifest) -> Settings {
        let (ours, theirs) = (self.settings.limits(), other.settings.limits());
        let mut settings = self.settings.clone();
        for limit in Limit::ALL.iter().filter(|limit| limit.of(&theirs) > limit.of(&ours)) {
            let flag = format!("--{}", limit.flag());
            settings = settings.without(|name| name == flag);
            other.settings.get(&flag).into_iter().for_each(|most| settings.put(&flag, most));
        }
        settings
    }

    /// This sweep as it would be stored beside `older`, whose limits are part of its points' keys.
    pub fn in_format_of(&self, older: &Manifest) -> Manifest {
        let mut settings = self.settings.clone().without(is_limit);
        older
            .settings
            .pairs()
            .filter(|(name, _)| is_limit(name))
            .for_each(|(name, most)| settings.put(name, most));
        Manifest { format_version: older.format_version, settings, ..self.clone() }
    }

    /// Those of `settings` that tell one sweep from another. A limit cannot change a run that stays within it.
    fn deciding(&self, settings: Settings) -> Settings {
        settings.without(|name| self.format_version >= 2 && is_limit(name))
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

    /// The first few of `points` for people, and how many more there are.
    pub fn describe_some(&self, mut points: impl Iterator<Item = usize>) -> String {
        let mut names: Vec<String> = points.by_ref().take(3).map(|point| self.describe(point)).collect();
        names.extend(Some(points.count()).filter(|more| *more > 0).map(|more| format!("and {more} more")));
        names.join("; ")
    }

    /// What holds at every point, as the end of a sentence.
    pub fn conditions(&self) -> String {
        let shared = self.settings.clone().without(|name| self.varies(name) || is_limit(name));
        Some(shared.flags())
            .filter(|flags| !flags.is_empty())
            .map_or(String::new(), |flags| format!(", with{flags}"))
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

    /// What a chart's subtitle says of the settings that hold at every point.
    pub fn subtitle(&self) -> String {
        let differs = |name: &str| {
            let column = self.columns.iter().position(|column| column == name);
            column
                .is_some_and(|column| self.points.iter().any(|point| point[column] != self.points[0][column]))
        };
        let shared = if self.points.is_empty() { self.settings.clone() } else { self.settings_at(0) };
        conditions(&self.scenario.name, &shared.without(differs), &Units(self.units.clone()))
    }

    /// What a point adds to it, apart from the seed.
    pub fn own_flags(&self, point: usize) -> String {
        self.settings_at(point).without(|name| name == SEED || !self.varies(name)).flags()
    }

    pub fn varies(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column == name)
    }

    /// The name of a point's runs in the journal. It depends on the point's settings, not on its place.
    pub fn key(&self, point: usize) -> u64 {
        let settings = self.deciding(self.settings_at(point));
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
        let share = |manifest: &Manifest| manifest.precision.map(|precision| precision.share);
        self.scenario_difference(other)
            .or_else(|| self.kind_difference(other))
            .or_else(|| differs("a sweep over other columns", self.columns == other.columns))
            .or_else(|| {
                self.deciding(self.settings.clone()).difference(&self.deciding(other.settings.clone()))
            })
            .or_else(|| differs("a sweep over other points", self.points == other.points))
            .or_else(|| {
                differs("a sweep on another version of a host's file", self.host_files == other.host_files)
            })
            .or_else(|| differs("a sweep with other --reps", self.reps == other.reps))
            .or_else(|| differs("a sweep with another --precision", share(self) == share(other)))
            .or_else(|| differs("a sweep with another --metric", self.metrics == other.metrics))
            .or_else(|| differs("a sweep with another --series", self.series == other.series))
            .or_else(|| differs("a sweep with another --budget", self.budgets == other.budgets))
            .or_else(|| differs("another release's results", self.loopsim_version == other.loopsim_version))
    }

    pub fn kind_difference(&self, other: &Manifest) -> Option<String> {
        if self.format_version != other.format_version {
            return Some(format!(
                "a sweep of format {}, and not {}",
                other.format_version, self.format_version
            ));
        }
        let command = if other.tuned { "tune" } else { "sweep" };
        (self.tuned != other.tuned).then(|| format!("the results of `loopsim {command}`"))
    }

    pub fn scenario_difference(&self, other: &Manifest) -> Option<String> {
        let name = &other.scenario.name;
        if self.scenario.hash != other.scenario.hash && *name != self.scenario.name {
            return Some(format!("results of another scenario, `{name}`"));
        }
        if self.scenario.hash != other.scenario.hash {
            return Some(format!("results of `{name}` with other source text: the scenario was edited"));
        }
        if self.scenario.extension() != other.scenario.extension() {
            return Some(format!("results of another scenario, `{}`", other.scenario.path));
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
        replace(&folder.join(MANIFEST), |out| {
            serde_json::to_writer_pretty(&mut *out, &stored)?;
            writeln!(out)
        })
    }
}

fn is_limit(setting: &str) -> bool {
    setting.starts_with("--max-")
}

pub(super) fn edited(file: &str) -> String {
    format!("results from another version of {file}: it was edited")
}
