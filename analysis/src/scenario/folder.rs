//! What a scenario has read of its project. Each thing is read once, so that all runs of a sweep see what was hashed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::folder::hash;
use loopsim_core::{ArrivalRow, Failure, Limit, Limits};

use loopsim_js::{Kind, Unresolved};

use crate::scenario::project::Project;
use crate::scenario::table::parse_arrivals;

/// Stands for the hash of a file that was looked for and not found.
const ABSENT: &str = "absent";
/// Follows a folder's name in the entry for the module type that holds there.
const PACKAGE_TYPE: &str = "package.json's \"type\"";
/// Precede a name in the entries for what it is, and for what is in it.
const KIND: &str = "the size of ";
const LIST: &str = "the files in ";
/// Stand between the parts of the entry for what a specifier names.
const FOR: &str = " finds for ";
const FROM: &str = " from ./";
const RESOLVED: &str = "the module that ";

/// A file as it was when it was first read.
struct Snapshot {
    shown: PathBuf,
    bytes: Arc<[u8]>,
}

#[derive(Default)]
struct Read {
    files: BTreeMap<String, Option<Arc<Snapshot>>>,
    package_types: BTreeMap<String, Option<String>>,
    kinds: BTreeMap<String, Option<Kind>>,
    lists: BTreeMap<String, Vec<String>>,
    resolved: BTreeMap<String, Result<String, Unresolved>>,
    /// One for each entry of those above.
    hashes: BTreeMap<String, String>,
    arrivals: BTreeMap<String, Arc<[ArrivalRow]>>,
}

#[derive(Default)]
pub(super) struct Folder {
    /// As the user wrote it; a built-in scenario has none.
    shown: Option<PathBuf>,
    project: Option<Project>,
    limits: Limits,
    read: Mutex<Read>,
}

/// UTF-8, or whatever the byte-order mark says.
pub(crate) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Reads a source file or a profile.
pub(crate) fn read_source(path: &Path, limits: &Limits) -> Result<Vec<u8>, Failure> {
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

type Reader = fn(&Path, &Limits) -> Result<Vec<u8>, Failure>;

/// What a script holds whole must fit its heap.
const DATA: Reader = |path, limits| read_within(path, limits, Limit::Heap, 1 << 20);
const ANY_SIZE: Reader = |path, limits| read_within(path, limits, Limit::Heap, u64::MAX);

impl Folder {
    pub fn none() -> Folder {
        Folder::default()
    }

    pub fn around(file: &Path, limits: &Limits) -> Folder {
        let (shown, project) = (file.parent().map(Path::to_owned), file.parent().and_then(Project::around));
        Folder { shown, project, limits: limits.clone(), ..Folder::default() }
    }

    fn read(&self) -> MutexGuard<'_, Read> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The real path of `name`, if it is there and may be read.
    fn real(&self, name: &str) -> Option<PathBuf> {
        let project = self.project.as_ref()?;
        project.home.join(name).canonicalize().ok().filter(|path| project.allows(path))
    }

    /// The answer that `table` has under `key`, which is found and hashed the first time.
    fn once<T: Clone + std::fmt::Debug>(
        &self,
        table: fn(&mut Read) -> &mut BTreeMap<String, T>,
        key: String,
        find: impl FnOnce() -> T,
    ) -> T {
        let mut read = self.read();
        if let Some(known) = table(&mut read).get(&key) {
            return known.clone();
        }
        let found = find();
        read.hashes.insert(key.clone(), hash(format!("{found:?}")));
        table(&mut read).entry(key).or_insert(found).clone()
    }

    /// The path of `name`, if that is a file. Links are followed before the folder is checked.
    fn locate(&self, name: &str) -> Result<Option<PathBuf>, Failure> {
        let outside = || {
            Failure::input(format!(
                "`{name}` is outside the scenario's project, and a scenario can read nothing there"
            ))
        };
        let (shown, project) = self.shown.as_ref().zip(self.project.as_ref()).ok_or_else(outside)?;
        match project.home.join(name).canonicalize() {
            Ok(path) if !project.allows(&path) => Err(outside()),
            Ok(path) if path.is_file() => Ok(Some(shown.join(name))),
            _ if name.matches("../").count() > project.place().len() || Path::new(name).is_absolute() => {
                Err(outside())
            }
            _ => Ok(None),
        }
    }

    fn file(&self, name: &str, reader: Reader) -> Result<Option<Arc<Snapshot>>, Failure> {
        let mut read = self.read();
        if let Some(known) = read.files.get(name) {
            return Ok(known.clone());
        }
        let snapshot = match self.locate(name)? {
            Some(shown) => Some(Arc::new(Snapshot { bytes: reader(&shown, &self.limits)?.into(), shown })),
            None => None,
        };
        let hash = snapshot.as_ref().map_or(ABSENT.to_owned(), |file| hash(&*file.bytes));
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
        let start = self.project.as_ref()?.home.join(folder).canonicalize().ok()?;
        let package = start
            .ancestors()
            .take_while(|folder| !folder.ends_with("node_modules"))
            .find_map(|folder| read_source(&folder.join("package.json"), &self.limits).ok());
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
            .file(name, ANY_SIZE)?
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

    /// The text of a file that has been read, by its path from the user's own folder.
    pub fn text_shown_as(&self, shown: &str) -> Option<String> {
        let name = self.project.as_ref()?.name_of(&Path::new(shown).canonicalize().ok()?);
        Some(decode(&self.read().files.get(&name)?.as_ref()?.bytes))
    }

    pub fn hashes(&self) -> BTreeMap<String, String> {
        self.read().hashes.clone()
    }

    pub fn hash_now(&self, name: &str) -> String {
        use loopsim_js::Files;
        let question = name.strip_prefix(RESOLVED).and_then(|rest| rest.split_once(FOR));
        if let Some((conditions, (specifier, folder))) =
            question.and_then(|(how, rest)| Some((how, rest.rsplit_once(FROM)?)))
        {
            drop(self.resolve(folder, specifier, conditions));
        } else if let Some(folder) = name.strip_suffix(PACKAGE_TYPE) {
            self.package_type_in(folder);
        } else if let Some(name) = name.strip_prefix(KIND) {
            self.kind(name);
        } else if let Some(name) = name.strip_prefix(LIST) {
            self.list(name);
        } else {
            drop(self.file(name, ANY_SIZE));
        }
        self.read().hashes.get(name).map_or("unreadable", String::as_str).to_owned()
    }
}

impl loopsim_js::Files for Folder {
    fn place(&self) -> Vec<String> {
        self.project.as_ref().map(Project::place).unwrap_or_default()
    }

    fn source(&self, name: &str) -> Result<Option<Arc<str>>, Failure> {
        Ok(self.file(name, read_source)?.map(|file| decode(&file.bytes).into()))
    }

    fn data(&self, name: &str) -> Result<Option<Arc<[u8]>>, Failure> {
        Ok(self.file(name, DATA)?.map(|file| file.bytes.clone()))
    }

    fn kind(&self, name: &str) -> Option<Kind> {
        self.once(
            |read| &mut read.kinds,
            format!("{KIND}{name}"),
            || {
                let found = fs::metadata(self.real(name)?).ok()?;
                if found.is_dir() {
                    Some(Kind::Folder)
                } else {
                    found.is_file().then_some(Kind::File { bytes: found.len() })
                }
            },
        )
    }

    fn list(&self, name: &str) -> Vec<String> {
        self.once(
            |read| &mut read.lists,
            format!("{LIST}{name}"),
            || {
                let entries = self.real(name).into_iter().flat_map(fs::read_dir).flatten().flatten();
                let mut names: Vec<_> =
                    entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
                names.sort();
                names
            },
        )
    }

    /// Only the result is hashed, so that a new dependency makes nothing stale.
    fn resolve(&self, folder: &str, specifier: &str, conditions: &str) -> Result<String, Unresolved> {
        self.once(
            |read| &mut read.resolved,
            format!("{RESOLVED}{conditions}{FOR}{specifier}{FROM}{folder}"),
            || self.project.as_ref().ok_or(Unresolved::Missing)?.resolve(folder, specifier, conditions),
        )
    }

    fn package_type(&self, name: &str) -> Option<String> {
        self.package_type_in(&name[..name.rfind('/').map_or(0, |slash| slash + 1)])
    }
}
