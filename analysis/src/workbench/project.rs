//! The only files that the page can read, follow and write: those of the scenario's project.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use loopsim_core::{Failure, Limits};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::folder::{cannot, hash};
use crate::scenario::{Language, decode, project_root, read_source};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Why a file is not read or written.
pub(super) enum Refusal {
    /// It names the file.
    Outside(String),
    /// Another's text would be lost.
    Conflict(String),
    Failed(Failure),
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Refusal {
        Refusal::Failed(failure)
    }
}

impl Refusal {
    pub fn into_failure(self) -> Failure {
        match self {
            Refusal::Outside(name) => {
                Failure::input(format!("`{name}` is in no folder of the scenario's project"))
            }
            Refusal::Conflict(message) => Failure::input(message),
            Refusal::Failed(failure) => failure,
        }
    }
}

/// A text to save.
#[derive(Deserialize)]
pub(super) struct Edit {
    file: String,
    text: String,
    /// That of the file when the page read it. With none, the file must be new.
    version: Option<String>,
}

/// Files are named as on the command line, from the working directory.
pub(super) struct Project {
    root: PathBuf,
    /// The scenario's own folder, as the user wrote it. New files go there.
    pub folder: PathBuf,
    /// The user named it, so it belongs even if it is a link to elsewhere.
    scenario: Option<PathBuf>,
    pub limits: Limits,
    saving: Mutex<()>,
}

impl Project {
    /// The project of the file `scenario`, or else the working directory.
    pub fn around(scenario: Option<&Path>, limits: &Limits) -> Result<Project, Failure> {
        let folder = scenario.and_then(Path::parent).map_or_else(PathBuf::new, Path::to_owned);
        let real = |path: &Path| Path::new(".").join(path).canonicalize().map_err(cannot("read", path));
        let scenario = scenario.map(real).transpose()?;
        Ok(Project {
            root: project_root(&real(&folder)?).to_owned(),
            folder,
            scenario,
            limits: limits.clone(),
            saving: Mutex::default(),
        })
    }

    /// Where `name` really is, or would be. Links are followed before the project is checked.
    pub fn locate(&self, name: &str) -> Result<PathBuf, Refusal> {
        let path = Path::new(".").join(name);
        let real = match fs::symlink_metadata(&path) {
            Ok(_) => path.canonicalize().ok(),
            Err(_) => {
                path.parent().and_then(|folder| Some(folder.canonicalize().ok()?.join(path.file_name()?)))
            }
        };
        let belongs = |real: &PathBuf| real.starts_with(&self.root) || Some(real) == self.scenario.as_ref();
        real.filter(belongs).ok_or_else(|| Refusal::Outside(name.to_owned()))
    }

    /// A script's text as an editor holds it, and its version. `None` if there is no such file yet.
    pub fn read(&self, name: &str) -> Result<Option<(String, String)>, Refusal> {
        let bytes = self.bytes(&self.locate_script(name)?)?;
        Ok(bytes.map(|bytes| (decode(&bytes).replace("\r\n", "\n"), hash(&bytes))))
    }

    fn locate_script(&self, name: &str) -> Result<PathBuf, Refusal> {
        let path = self.locate(name)?;
        Language::of(Path::new(name))?;
        Ok(path)
    }

    fn bytes(&self, path: &Path) -> Result<Option<Vec<u8>>, Failure> {
        path.exists().then(|| read_source(path, &self.limits)).transpose()
    }

    /// Writes the whole text or nothing, with the file's own line ends, and gives the new version.
    pub fn save(&self, Edit { file, text, version }: Edit) -> Result<Value, Refusal> {
        let _alone = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let (path, unwritable) = (self.locate_script(&file)?, cannot("write", Path::new(&file)));
        let conflict = || {
            Refusal::Conflict(match version {
                Some(_) => format!("{file} was changed elsewhere, so nothing was saved"),
                None => format!("{file} already exists, so nothing was saved"),
            })
        };
        let unchanged = || match self.bytes(&path)? {
            bytes if bytes.as_ref().map(hash) == version => Ok(bytes),
            _ => Err(conflict()),
        };
        let Some(old) = unchanged()? else {
            let written = fs::File::create_new(&path).and_then(|mut new| new.write_all(text.as_bytes()));
            return match written {
                Ok(()) => Ok(json!(hash(text))),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => Err(conflict()),
                Err(cause) => Err(unwritable(cause).into()),
            };
        };
        let old = String::from_utf8(old).map_err(|_| {
            Failure::input(format!("{file} is not in UTF-8; save the text under another name"))
        })?;
        let text = in_the_manner_of(&old, text);
        let draft = draft_beside(&path, &text).map_err(&unwritable)?;
        // Writing the draft takes a while, in which another editor may save.
        unchanged()?;
        draft.persist(&path).map_err(|failed| unwritable(failed.error))?;
        Ok(json!(hash(text)))
    }

    /// For each of `files`, a text that changes when it does, or null if it is absent or not of the project. It is
    /// null too for one that changed after `read_from`, since it is not known which of its texts was read.
    pub fn stamps(&self, files: impl IntoIterator<Item = String>, read_from: Option<SystemTime>) -> Value {
        let stamp = |name: &str| {
            let metadata = fs::metadata(self.locate(name).ok()?).ok()?;
            let modified = metadata.modified().ok()?;
            let is_unsure = read_from.is_some_and(|start| (start..SystemTime::now()).contains(&modified));
            let age = modified.duration_since(UNIX_EPOCH).unwrap_or_default();
            (!is_unsure).then(|| format!("{} {}", metadata.len(), age.as_nanos()))
        };
        Value::Object(files.into_iter().map(|name| (name.clone(), json!(stamp(&name)))).collect())
    }
}

/// `text` with the line ends and the byte-order mark of `old`.
fn in_the_manner_of(old: &str, text: String) -> String {
    let has_returns = old.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    let text = if has_returns { text.replace('\n', "\r\n") } else { text };
    if old.starts_with(BYTE_ORDER_MARK) { format!("{BYTE_ORDER_MARK}{text}") } else { text }
}

/// A file that can take the place of `path`.
fn draft_beside(path: &Path, text: &str) -> std::io::Result<tempfile::NamedTempFile> {
    let permissions = fs::metadata(path)?.permissions();
    if permissions.readonly() {
        return Err(std::io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().set_permissions(permissions)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
