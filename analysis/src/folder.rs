//! Writing a study's files, each whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use loopsim_core::Failure;
use minijinja::{Value, context};

use crate::charts::Chart;
use crate::study::sweep::Output;

pub(crate) const REPORT: &str = "report.html";

/// The error for a file that cannot be read or written.
pub(crate) fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> Failure {
    move |cause| Failure::input(format!("cannot {verb} {}: {cause}", path.display()))
}

pub(crate) fn create(folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(cannot("create", folder))
}

/// Removes the files that `matches` picks by name.
pub(crate) fn remove(folder: &Path, matches: impl Fn(&str) -> bool) -> Result<(), Failure> {
    for entry in fs::read_dir(folder).map_err(cannot("read", folder))? {
        let entry = entry.map_err(cannot("read", folder))?;
        if entry.file_name().to_str().is_some_and(&matches) {
            fs::remove_file(entry.path()).map_err(cannot("remove", &entry.path()))?;
        }
    }
    Ok(())
}

/// Whether [`save_chart`] gives names like `file` for this prefix.
pub(crate) fn is_chart(file: &str, prefix: &str) -> bool {
    file.starts_with(prefix) && (file.ends_with(".svg") || file.ends_with(".png"))
}

/// Saves `chart` under a name made of `subject`, and gives its `title` and `svg` for a report.
pub(crate) fn save_chart(
    output: &Output,
    prefix: &str,
    subject: &str,
    chart: &Chart,
) -> Result<Value, Failure> {
    let safe = |letter: char| if letter.is_alphanumeric() || "._".contains(letter) { letter } else { '-' };
    let stem: String = subject.chars().map(safe).collect();
    let svg = chart.svg();
    let (extension, bytes) =
        if output.png { ("png", chart.png()) } else { ("svg", svg.clone().into_bytes()) };
    let file = format!("{prefix}{}.{extension}", &stem[..stem.floor_char_boundary(200)]);
    replace(&output.folder.join(file), |out| out.write_all(&bytes))?;
    Ok(context! { title => chart.title(), svg })
}

/// Fills in `template`, escaping what it does not mark as safe.
pub(crate) fn save_report(folder: &Path, template: &str, page: Value) -> Result<(), Failure> {
    replace(&folder.join(REPORT), |out| {
        let html = minijinja::Environment::new().render_named_str(REPORT, template, page);
        out.write_all(html.map_err(io::Error::other)?.as_bytes())
    })
}

/// A file that takes its name only when it is whole.
pub(crate) struct Draft {
    path: PathBuf,
    out: BufWriter<File>,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Draft, Failure> {
        // One fixed name, so that the next attempt clears what a killed one left.
        let file = File::create(path.with_added_extension("part")).map_err(cannot("write", path))?;
        Ok(Draft { path: path.to_owned(), out: BufWriter::with_capacity(1 << 18, file) })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.out.write_all(bytes).map_err(cannot("write", &self.path))
    }

    pub fn sync(&mut self) -> Result<(), Failure> {
        self.out.flush().and_then(|()| self.out.get_ref().sync_data()).map_err(cannot("write", &self.path))
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        let renamed =
            self.out.flush().and_then(|()| fs::rename(self.path.with_added_extension("part"), &self.path));
        renamed.map_err(cannot("write", &self.path))
    }
}

impl Drop for Draft {
    /// On a full disk, the space is better left to the journal.
    fn drop(&mut self) {
        _ = fs::remove_file(self.path.with_added_extension("part"));
    }
}

/// Writes `path` whole or not at all.
pub(crate) fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut draft = Draft::new(path)?;
    write(&mut draft.out).map_err(cannot("write", path))?;
    draft.finish()
}
