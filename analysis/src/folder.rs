//! The one way in which a command writes a folder: alone, whole or not at all, and sparing others' files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use loopsim_core::Failure;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The page of whichever command wrote last, unless the folder holds a sweep.
pub(crate) const REPORT: &str = "report.html";
/// The two files of a stored sweep.
pub(crate) const MANIFEST: &str = "manifest.json";
pub(crate) const JOURNAL: &str = "journal.jsonl";
const LOCK: &str = ".lock";
/// Lists the files that loopsim wrote.
const INVENTORY: &str = ".written.json";
/// So much of a file tells it from one that a user has put in its place.
const HASHED_BYTES: u64 = 1 << 16;

/// The error for a file that cannot be read or written.
pub fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> Failure {
    move |cause| Failure::input(format!("cannot {verb} {}: {cause}", path.display()))
}

/// A folder that this process alone may write to. The system frees the lock however the process ends.
///
/// Its files keep their old contents until [`Folder::commit`].
pub struct Folder {
    path: PathBuf,
    command: &'static str,
    drafts: Mutex<BTreeSet<String>>,
    _lock: File,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Entry {
    command: String,
    bytes: u64,
    hash: String,
}

impl Folder {
    /// Creates `path` if need be, and locks it for `command`, such as `run`.
    pub fn open(path: &Path, command: &'static str) -> Result<Folder, Failure> {
        fs::create_dir_all(path).map_err(cannot("write", path))?;
        let lock = File::create(path.join(LOCK)).map_err(cannot("write", path))?;
        match lock.try_lock() {
            Ok(()) => Ok(Folder { path: path.to_owned(), command, drafts: Mutex::default(), _lock: lock }),
            Err(TryLockError::Error(cause)) => Err(cannot("lock", path)(cause)),
            Err(TryLockError::WouldBlock) => Err(Failure::input(format!(
                "another {} is writing to {}; wait for it, or choose another folder with --out",
                if holds_sweep(path) { "sweep" } else { "command" },
                path.display()
            ))),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The name for this command's page, which leaves a sweep's page alone.
    pub fn page(&self) -> String {
        if holds_sweep(&self.path) { format!("{}.html", self.command) } else { REPORT.to_owned() }
    }

    /// Starts the file `name`.
    pub fn create(&self, name: &str) -> Result<Draft, Failure> {
        let draft = Draft::new(&self.path.join(name))?;
        self.drafts().insert(name.to_owned());
        Ok(draft)
    }

    /// Drafts the file `name` in one go.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        let mut draft = self.create(name)?;
        draft.put(bytes.as_ref()).and_then(|()| draft.finish())
    }

    /// Gives the drafts, which must be finished, their names, and returns those. What the same command wrote
    /// before and not now is removed, since it might pass for a new result.
    pub fn commit(&self) -> Result<Vec<String>, Failure> {
        let names: Vec<String> = self.drafts().iter().cloned().collect();
        // A lost list only means that stale files stay.
        let listed =
            fs::read(self.path.join(INVENTORY)).ok().and_then(|text| serde_json::from_slice(&text).ok());
        let mut inventory: BTreeMap<String, Entry> = listed.unwrap_or_default();
        let stale: Vec<String> = inventory
            .extract_if(.., |_, entry| entry.command == self.command)
            .filter(|(name, _)| Path::new(name).file_name() == Some(name.as_ref()))
            .filter(|(name, entry)| self.entry(&self.path.join(name)).is_ok_and(|now| now == *entry))
            .map(|(name, _)| name)
            .collect();
        for name in &names {
            let path = self.path.join(name);
            inventory.insert(name.clone(), self.entry(&part(&path)).map_err(cannot("write", &path))?);
        }
        self.write(INVENTORY, serde_json::to_vec_pretty(&inventory).expect("the keys are texts"))?;
        // All the old files go first, so that even a kill cannot leave some of them beside new ones.
        for path in names.iter().chain(&stale).map(|name| self.path.join(name)) {
            remove(&path)?;
        }
        let mut drafts = self.drafts();
        for path in drafts.iter().map(|name| self.path.join(name)) {
            fs::rename(part(&path), &path).map_err(cannot("write", &path))?;
        }
        drafts.clear();
        Ok(names)
    }

    fn entry(&self, path: &Path) -> io::Result<Entry> {
        let (file, mut start) = (File::open(path)?, Vec::new());
        let bytes = file.metadata()?.len();
        file.take(HASHED_BYTES).read_to_end(&mut start)?;
        Ok(Entry { command: self.command.to_owned(), bytes, hash: hash(&start) })
    }

    fn drafts(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.drafts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.drafts().iter().for_each(|name| _ = fs::remove_file(part(&self.path.join(name))));
    }
}

fn holds_sweep(folder: &Path) -> bool {
    [MANIFEST, JOURNAL].iter().all(|name| folder.join(name).is_file())
}

/// One fixed name, so that the next attempt clears what a killed one left.
fn part(path: &Path) -> PathBuf {
    path.with_added_extension("part")
}

/// Removes a file, if it is there.
pub(crate) fn remove(path: &Path) -> Result<(), Failure> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cannot("remove", path)(cause)),
        _ => Ok(()),
    }
}

/// The SHA-256 of `bytes`, in hexadecimal.
pub(crate) fn hash(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A file that is being written, as `NAME.part`.
pub struct Draft {
    path: PathBuf,
    out: BufWriter<File>,
}

impl Draft {
    fn new(path: &Path) -> Result<Draft, Failure> {
        // Found only at the renaming, this would leave half a set of files.
        if path.is_dir() {
            return Err(cannot("write", path)(io::ErrorKind::IsADirectory.into()));
        }
        let file = File::create(part(path)).map_err(cannot("write", path))?;
        Ok(Draft { path: path.to_owned(), out: BufWriter::with_capacity(1 << 18, file) })
    }

    /// Where the file will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds `bytes`, with an error that names the file.
    pub fn put(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.out.write_all(bytes).map_err(cannot("write", &self.path))
    }

    /// Waits until the disk has it, for a file that must survive a power cut.
    pub fn sync(&mut self) -> io::Result<()> {
        self.out.flush().and_then(|()| self.out.get_ref().sync_data())
    }

    /// Ends the file. Dropping it would hide a failure of the last write.
    pub fn finish(mut self) -> Result<(), Failure> {
        self.out.flush().map_err(cannot("write", &self.path))
    }
}

impl Write for Draft {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Writes one file by itself, whole or not at all.
pub fn replace(path: &Path, write: impl FnOnce(&mut Draft) -> io::Result<()>) -> Result<(), Failure> {
    let mut draft = Draft::new(path)?;
    let written = write(&mut draft).and_then(|()| draft.flush()).and_then(|()| fs::rename(part(path), path));
    written.map_err(cannot("write", path)).inspect_err(|_| _ = fs::remove_file(part(path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commit(path: &Path, command: &'static str, names: &[&str]) {
        let folder = Folder::open(path, command).unwrap();
        names.iter().for_each(|name| folder.write(name, command).unwrap());
        folder.commit().unwrap();
    }

    fn listing(path: &Path) -> String {
        let names =
            fs::read_dir(path).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let names: BTreeSet<String> = names.filter(|name| !name.starts_with('.')).collect();
        let show = |name: &String| format!("{name}={}", fs::read_to_string(path.join(name)).unwrap());
        names.iter().map(show).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_the_same_commands_own_stale_files_are_removed() {
        let temporary = tempfile::tempdir().unwrap();
        let path = temporary.path();
        commit(path, "run", &["kept", "stale", "edited", "taken"]);
        commit(path, "compare", &["other", "taken"]);
        ["edited", "mine"].iter().for_each(|name| fs::write(path.join(name), "you").unwrap());
        commit(path, "run", &["kept"]);
        assert_eq!(listing(path), "edited=you kept=run mine=you other=compare taken=compare");
    }

    #[test]
    fn without_a_commit_the_old_files_stay_and_no_draft_does() {
        let temporary = tempfile::tempdir().unwrap();
        commit(temporary.path(), "run", &["a", "b"]);
        Folder::open(temporary.path(), "run").unwrap().write("a", "new").unwrap();
        assert!(replace(&temporary.path().join("b"), |_| Err(io::Error::other("full"))).is_err());
        assert_eq!(listing(temporary.path()), "a=run b=run");
    }

    #[test]
    fn a_second_writer_is_refused_and_a_sweep_keeps_its_page() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = Folder::open(temporary.path(), "run").unwrap();
        assert!(
            Folder::open(temporary.path(), "run").is_err_and(|error| error.message.contains("is writing"))
        );
        assert_eq!(folder.page(), "report.html");
        [MANIFEST, JOURNAL].iter().for_each(|name| fs::write(temporary.path().join(name), "").unwrap());
        assert_eq!(folder.page(), "run.html");
    }
}
