//! The only files that a scenario can read: those in or below its own folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use loopsim_core::{ArrivalRow, Failure, Limit, Limits};

use crate::scenario::table::read_arrivals;

#[derive(Default)]
struct Read {
    paths: BTreeMap<String, PathBuf>,
    sources: BTreeMap<String, Arc<str>>,
    arrivals: BTreeMap<String, Arc<[ArrivalRow]>>,
}

#[derive(Default)]
pub(super) struct Folder {
    /// As the user wrote it; a built-in scenario has none.
    shown: Option<PathBuf>,
    limits: Limits,
    /// Each file is read once, so that all runs of a sweep see the same.
    read: Mutex<Read>,
}

/// Reads a source file or a profile, in UTF-8 or whatever its byte-order mark says.
pub(super) fn read_text(path: &Path, limits: &Limits) -> Result<String, Failure> {
    let placed = |failure: Failure| failure.at(&path.to_string_lossy(), None);
    let unreadable =
        |error: std::io::Error| placed(Failure::input(format!("cannot read this file: {error}")));
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(placed(Failure::input("this is not a file")));
    }
    if metadata.len() > limits.source_kb.saturating_mul(1024) {
        return Err(placed(Failure::input(Limit::Source.message(limits))));
    }
    Ok(encoding_rs::UTF_8.decode(&fs::read(path).map_err(unreadable)?).0.into_owned())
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
            Ok(path) if path.is_file() => {
                self.read().paths.insert(name.to_owned(), path);
                Ok(Some(shown.join(name)))
            }
            _ if name.starts_with("..") || Path::new(name).is_absolute() => Err(outside()),
            _ => Ok(None),
        }
    }

    pub fn arrivals(&self, name: &str) -> Result<Arc<[ArrivalRow]>, Failure> {
        if let Some(rows) = self.read().arrivals.get(name) {
            return Ok(rows.clone());
        }
        let path = self
            .locate(name)?
            .ok_or_else(|| Failure::input(format!("there is no file `{name}` in the scenario's folder")))?;
        let table = read_arrivals(&path)?;
        let names: Vec<Arc<str>> = table.columns.iter().map(|name| name.as_str().into()).collect();
        let rows = table.rows.into_iter().map(|(at, cells)| {
            let filled = names.iter().zip(cells).filter_map(|(name, cell)| Some((name.clone(), cell?)));
            ArrivalRow { at, columns: filled.collect() }
        });
        Ok(self.read().arrivals.entry(name.to_owned()).or_insert(rows.collect()).clone())
    }

    pub fn files_read(&self) -> Vec<(String, PathBuf)> {
        self.read().paths.clone().into_iter().collect()
    }
}

impl loopsim_js::Files for Folder {
    fn source(&self, name: &str) -> Result<Option<Arc<str>>, Failure> {
        if let Some(source) = self.read().sources.get(name) {
            return Ok(Some(source.clone()));
        }
        let Some(path) = self.locate(name)? else { return Ok(None) };
        let source = read_text(&path, &self.limits)?;
        Ok(Some(self.read().sources.entry(name.to_owned()).or_insert(source.into()).clone()))
    }

    /// Node looks for the nearest `package.json`, even above the folder. The script sees nothing of it.
    fn package_type(&self, name: &str) -> Option<String> {
        let path = self.root()?.join(name);
        let text = path
            .ancestors()
            .skip(1)
            .find_map(|folder| read_text(&folder.join("package.json"), &self.limits).ok())?;
        Some(serde_json::from_str::<serde_json::Value>(&text).ok()?.get("type")?.as_str()?.to_owned())
    }
}
