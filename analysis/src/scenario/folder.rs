//! The only files that a scenario can read: those in or below its own folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::folder::hash;
use loopsim_core::{ArrivalRow, Failure, Limit, Limits};

use crate::scenario::table::parse_arrivals;

/// Stands for the hash of a file that was looked for and not found.
const ABSENT: &str = "absent";
/// Follows a folder's name in the entry for the module type that holds there.
const PACKAGE_TYPE: &str = "package.json's \"type\"";

/// A file as it was when it was first read.
struct Snapshot {
    shown: PathBuf,
    bytes: Vec<u8>,
}

#[derive(Default)]
struct Read {
    files: BTreeMap<String, Option<Arc<Snapshot>>>,
    package_types: BTreeMap<String, Option<String>>,
    /// One for each entry of the two above.
    hashes: BTreeMap<String, String>,
    arrivals: BTreeMap<String, Arc<[ArrivalRow]>>,
}

#[derive(Default)]
pub(super) struct Folder {
    /// As the user wrote it; a built-in scenario has none.
    shown: Option<PathBuf>,
    limits: Limits,
    /// Each file is read once, so that all runs of a sweep see the bytes that were hashed.
    read: Mutex<Read>,
}

/// UTF-8, or whatever the byte-order mark says.
pub(super) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Reads a source file or a profile.
pub(super) fn read_source(path: &Path, limits: &Limits) -> Result<Vec<u8>, Failure> {
    read_within(path, limits, Limit::Source, 1024)
}

pub(super) fn read_recording(path: &Path, limits: &Limits) -> Result<Vec<u8>, Failure> {
    read_within(path, limits, Limit::Recording, 1_000_000)
}

fn read_within(path: &Path, limits: &Limits, limit: Limit, unit: u64) -> Result<Vec<u8>, Failure> {
    // No hash records what stood in the way, so a run that failed here must not be reused.
    let refuse = |cause: String| {
        let mut failure = Failure::input(cause).at(&path.to_string_lossy(), None);
        failure.unrepeatable = true;
        failure
    };
    let unreadable = |error: std::io::Error| refuse(format!("cannot read this file: {error}"));
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(refuse("this is not a file".to_owned()));
    }
    if metadata.len() > limit.of(limits).saturating_mul(unit) {
        return Err(refuse(limit.message(limits)));
    }
    fs::read(path).map_err(unreadable)
}

fn any_size() -> Limits {
    let mut limits = Limits::default();
    limits.source_kb = u64::MAX;
    limits
}

impl Folder {
    pub fn none() -> Folder {
        Folder::default()
    }

    pub fn around(file: &Path, limits: &Limits) -> Folder {
        Folder { shown: file.parent().map(Path::to_owned), limits: limits.clone(), ..Folder::default() }
    }

    fn read(&self) -> MutexGuard<'_, Read> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn root(&self) -> Option<PathBuf> {
        self.shown.as_ref()?.join(".").canonicalize().ok()
    }

    /// The path of `name`, if that is a file. Links are followed before the folder is checked.
    fn locate(&self, name: &str) -> Result<Option<PathBuf>, Failure> {
        let outside = || {
            Failure::input(format!(
                "`{name}` is outside the scenario's folder, and a scenario can read nothing there"
            ))
        };
        let (shown, root) = self.shown.as_ref().zip(self.root()).ok_or_else(outside)?;
        match root.join(name).canonicalize() {
            Ok(path) if !path.starts_with(&root) => Err(outside()),
            Ok(path) if path.is_file() => Ok(Some(shown.join(name))),
            _ if name.starts_with("..") || Path::new(name).is_absolute() => Err(outside()),
            _ => Ok(None),
        }
    }

    fn file(&self, name: &str, limits: &Limits) -> Result<Option<Arc<Snapshot>>, Failure> {
        let mut read = self.read();
        if let Some(known) = read.files.get(name) {
            return Ok(known.clone());
        }
        let snapshot = match self.locate(name)? {
            Some(shown) => Some(Arc::new(Snapshot { bytes: read_source(&shown, limits)?, shown })),
            None => None,
        };
        let hash = snapshot.as_ref().map_or(ABSENT.to_owned(), |file| hash(&file.bytes));
        read.hashes.insert(name.to_owned(), hash);
        read.files.insert(name.to_owned(), snapshot.clone());
        Ok(snapshot)
    }

    /// Node looks for the nearest `package.json`, even above the scenario's folder. Only its `type` is
    /// hashed, so that neither a new dependency nor moving the project makes results stale.
    fn package_type_in(&self, folder: &str) -> Option<String> {
        let mut read = self.read();
        if let Some(known) = read.package_types.get(folder) {
            return known.clone();
        }
        let start = self.root()?.join(folder);
        let package =
            start.ancestors().find_map(|folder| read_source(&folder.join("package.json"), &self.limits).ok());
        let declared = package
            .and_then(|bytes| serde_json::from_str::<serde_json::Value>(&decode(&bytes)).ok())
            .and_then(|package| Some(package.get("type")?.as_str()?.to_owned()));
        let hash = declared.as_ref().map_or(ABSENT.to_owned(), hash);
        read.hashes.insert(format!("{folder}{PACKAGE_TYPE}"), hash);
        read.package_types.insert(folder.to_owned(), declared.clone());
        declared
    }

    pub fn arrivals(&self, name: &str) -> Result<Arc<[ArrivalRow]>, Failure> {
        if let Some(rows) = self.read().arrivals.get(name) {
            return Ok(rows.clone());
        }
        let file = self
            .file(name, &any_size())?
            .ok_or_else(|| Failure::input(format!("there is no file `{name}` in the scenario's folder")))?;
        let table = parse_arrivals(&file.shown.to_string_lossy(), &file.bytes)?;
        let names: Vec<Arc<str>> = table.columns.iter().map(|name| name.as_str().into()).collect();
        let rows = table.rows.into_iter().map(|(at, cells)| {
            let filled = names.iter().zip(cells).filter_map(|(name, cell)| Some((name.clone(), cell?)));
            ArrivalRow { at, columns: filled.collect() }
        });
        Ok(self.read().arrivals.entry(name.to_owned()).or_insert(rows.collect()).clone())
    }

    pub fn files_read(&self) -> Vec<(String, PathBuf)> {
        let read = self.read();
        read.files
            .iter()
            .filter_map(|(name, file)| Some((name.clone(), file.as_ref()?.shown.clone())))
            .collect()
    }

    pub fn hashes(&self) -> BTreeMap<String, String> {
        self.read().hashes.clone()
    }

    pub fn hash_now(&self, name: &str) -> String {
        match name.strip_suffix(PACKAGE_TYPE) {
            Some(folder) => drop(self.package_type_in(folder)),
            None => drop(self.file(name, &any_size())),
        }
        self.read().hashes.get(name).map_or("unreadable", String::as_str).to_owned()
    }
}

impl loopsim_js::Files for Folder {
    fn source(&self, name: &str) -> Result<Option<Arc<str>>, Failure> {
        Ok(self.file(name, &self.limits)?.map(|file| decode(&file.bytes).into()))
    }

    fn exists(&self, name: &str) -> Result<bool, Failure> {
        Ok(self.file(name, &self.limits)?.is_some())
    }

    fn package_type(&self, name: &str) -> Option<String> {
        self.package_type_in(&name[..name.rfind('/').map_or(0, |slash| slash + 1)])
    }
}
