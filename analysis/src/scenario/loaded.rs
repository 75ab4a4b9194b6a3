//! Loading a scenario, and what it tells of itself.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use loopsim_core::{Config, Failure, Limits, Observer, Outcome, Parameter, unknown};
use loopsim_scenarios::ALL as BUILT_IN;

use super::folder::{self, Folder};
use super::header::Header;
use super::language::Language;
use super::source::{Content, Source};
use super::{loan, recordings, runner};
use crate::folder::hash;
use crate::recording::Recorded;

fn read(argument: &str, edited: Option<&str>, limits: &Limits) -> Result<Source, Failure> {
    let (path, name) = (Path::new(argument), argument.to_lowercase().replace('_', "-"));
    if let Some(recording) = recordings::read(argument, limits) {
        return recording;
    }
    let built_in = BUILT_IN.iter().find(|known| known.name == name);
    let (file, text, folder) = match built_in {
        Some(known) => (known.file.to_owned(), edited.unwrap_or(known.source).to_owned(), Folder::none()),
        None if let Some(text) = edited => {
            (argument.to_owned(), text.to_owned(), Folder::around(path, limits))
        }
        None if path.extension().is_none() && !path.exists() => {
            let message = unknown("scenario", argument, Scenario::built_in_names());
            return Err(Failure::input(format!("{message} `loopsim list` shows all that are built in")));
        }
        None => (
            argument.to_owned(),
            folder::decode(&Language::of(path).and_then(|_| folder::read_source(path, limits))?),
            Folder::around(path, limits),
        ),
    };
    Ok(Source {
        argument: argument.to_owned(),
        name: stem(&file),
        content: Content::Script(Language::of(Path::new(&file))?),
        header: Header::read(&file, &text)?,
        grid: built_in.and_then(|known| known.grid),
        folder: Arc::new(folder),
        file,
        text,
    })
}

fn stem(file: &str) -> String {
    Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A scenario that has been read and compiles. Cloning one is cheap.
#[derive(Clone)]
pub struct Scenario {
    pub(super) source: Arc<Source>,
    parameters: Arc<[Parameter]>,
    /// The files in its source map.
    originals: Arc<OnceLock<Vec<(String, String)>>>,
    /// Its host if neither its header nor the user names one, once that has been decided.
    pub(super) default_host: Arc<OnceLock<&'static str>>,
}

impl Scenario {
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|known| known.name).chain(recordings::built_in_names())
    }

    /// Loads a file, or else a built-in scenario.
    pub fn load(argument: &str, limits: &Limits) -> Result<Scenario, Failure> {
        Scenario::load_edited(argument, None, limits)
    }

    /// The same, with the text that an editor holds of a script in place of the saved one.
    pub(crate) fn load_edited(
        argument: &str,
        edited: Option<&str>,
        limits: &Limits,
    ) -> Result<Scenario, Failure> {
        let source = Arc::new(read(argument, edited, limits)?);
        let mut parameters: Vec<Parameter> = Vec::new();
        for parameter in runner::parameters(&source, limits)? {
            match parameters.iter_mut().find(|known| known.name == parameter.name) {
                // Only a run can tell which of two defaults holds.
                Some(known) => _ = known.default.take_if(|own| parameter.default.as_ref() != Some(own)),
                None => parameters.push(parameter),
            }
        }
        Ok(Scenario {
            source,
            parameters: parameters.into(),
            originals: Arc::default(),
            default_host: Arc::default(),
        })
    }

    /// What names it on a command line: its path as given, or its built-in name.
    pub fn argument(&self) -> &str {
        &self.source.argument
    }

    /// The file's name without its extension.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// The file as errors, findings and sites name it.
    pub fn file(&self) -> &str {
        &self.source.file
    }

    pub fn source(&self) -> &str {
        &self.source.text
    }

    /// The file that a page lists, and its text: the scenario's own, or for a bundle the entry that it was built from.
    pub fn listing(&self) -> (&str, &str) {
        self.originals().last().map_or((self.file(), self.source()), |(file, text)| (file, text))
    }

    /// A line of one of the user's files, as findings name them.
    pub fn line_of(&self, file: &str, line: u32) -> Option<String> {
        let line_in = |text: &str| text.lines().nth(line.checked_sub(1)? as usize).map(str::to_owned);
        match self.originals().iter().find(|original| original.0 == file) {
            Some((_, text)) => line_in(text),
            None if file == self.file() => line_in(self.source()),
            None => line_in(&self.source.folder.text_shown_as(file)?),
        }
    }

    fn originals(&self) -> &[(String, String)] {
        self.originals.get_or_init(|| loopsim_js::originals(self.file(), self.source(), &*self.source.folder))
    }

    /// `None` for a recording.
    pub fn language(&self) -> Option<Language> {
        if let Content::Script(language) = self.source.content { Some(language) } else { None }
    }

    pub fn recorded(&self) -> Option<&Recorded> {
        if let Content::Recording(recorded, _) = &self.source.content { Some(recorded) } else { None }
    }

    /// The first line of its leading comment.
    pub fn description(&self) -> &str {
        &self.source.header.description
    }

    /// The hosts that its header lists; the first is its default.
    pub fn hosts(&self) -> &[String] {
        &self.source.header.hosts
    }

    /// The parameters that it declares, in order.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// A built-in scenario's own grid, as CSV.
    pub fn grid(&self) -> Option<&'static str> {
        self.source.grid
    }

    /// The imports and data files that its runs have read so far, each by its name within the scenario's folder.
    pub fn files_read(&self) -> Vec<(String, PathBuf)> {
        self.source.folder.files_read()
    }

    /// The units that its header gives to parameters and recorded metrics.
    pub fn units(&self) -> &BTreeMap<String, String> {
        &self.source.header.units
    }

    /// The hash of its text, or of a recording's bytes.
    pub(crate) fn content_hash(&self) -> String {
        match &self.source.content {
            Content::Recording(_, of_bytes) => of_bytes.clone(),
            Content::Script(_) => hash(self.source()),
        }
    }

    /// All else that has decided its runs so far: the hash of each file as they read it, the files that they
    /// looked for in vain, and the module type of each folder.
    pub fn file_hashes(&self) -> BTreeMap<String, String> {
        self.source.folder.hashes()
    }

    /// What [`Scenario::file_hashes`] has for `name`. It is read now unless a run has read it, and never again.
    pub fn hash_now(&self, name: &str) -> String {
        self.source.folder.hash_now(name)
    }

    /// Runs it once. Each thread compiles it the first time only.
    pub fn run(&self, config: &Config) -> Outcome {
        runner::run(&self.source, config, None)
    }

    /// Runs it once, telling `observer` of all that happens. The events of a run that had to be abandoned
    /// stop in the middle of a task.
    pub fn run_observed<O: Observer + Send + 'static>(
        &self,
        config: &Config,
        observer: Rc<RefCell<O>>,
    ) -> Outcome {
        loan::lend(&mut *observer.borrow_mut(), |loan| runner::run(&self.source, config, Some(loan)))
    }
}
