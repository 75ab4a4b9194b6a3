//! A scenario: a user's file or a built-in one, in either language, ready to be run on any thread.

mod folder;
mod header;
mod runner;
pub(crate) mod settings;
mod setup;
pub mod table;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use folder::Folder;
use header::Header;
use loopsim_core::{Config, Failure, Limits, Observer, Outcome, Parameter, Simulation, unknown};
pub use loopsim_scenarios::{ALL as BUILT_IN, JS_TEMPLATE, RHAI_TEMPLATE};
pub use setup::{Setup, load_profile};

/// The language of a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rhai,
    JavaScript,
}

impl Language {
    /// The scenario API, as an editor reads it.
    pub fn definitions(self) -> String {
        match self {
            Language::Rhai => loopsim_rhai::definitions(),
            Language::JavaScript => loopsim_js::DEFINITIONS.to_owned(),
        }
    }

    /// By the file's extension.
    pub fn of(path: &Path) -> Result<Language, Failure> {
        match path.extension().and_then(|extension| extension.to_str()).map(str::to_lowercase).as_deref() {
            Some("rhai") => Ok(Language::Rhai),
            Some("js" | "cjs" | "mjs") => Ok(Language::JavaScript),
            _ => Err(Failure::input("a scenario's name must end in .rhai, .js, .cjs or .mjs")
                .at(&path.to_string_lossy(), None)),
        }
    }
}

/// A scenario that has been read and compiles. Cloning one is cheap.
#[derive(Clone)]
pub struct Scenario {
    text: Arc<Text>,
    parameters: Arc<[Parameter]>,
}

struct Text {
    argument: String,
    name: String,
    file: String,
    source: String,
    language: Language,
    header: Header,
    grid: Option<&'static str>,
    folder: Arc<Folder>,
}

impl Scenario {
    /// Loads a file, or else a built-in scenario.
    pub fn load(argument: &str, limits: &Limits) -> Result<Scenario, Failure> {
        let path = Path::new(argument);
        let built_in = BUILT_IN.iter().find(|known| known.name == argument.to_lowercase().replace('_', "-"));
        let (file, source, folder) = match built_in {
            Some(known) => (format!("{}.rhai", known.name), known.source.to_owned(), Folder::none()),
            None if path.extension().is_none() && !path.exists() => {
                let message = unknown("scenario", argument, BUILT_IN.iter().map(|known| known.name));
                return Err(Failure::input(format!("{message} `loopsim list` shows all that are built in")));
            }
            None => (
                argument.to_owned(),
                folder::decode(&Language::of(path).and_then(|_| folder::read_source(path, limits))?),
                Folder::around(path, limits),
            ),
        };
        let text = Arc::new(Text {
            argument: argument.to_owned(),
            name: Path::new(&file).file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            language: Language::of(Path::new(&file))?,
            header: Header::read(&file, &source)?,
            grid: built_in.and_then(|known| known.grid),
            folder: Arc::new(folder),
            file,
            source,
        });
        let mut parameters: Vec<Parameter> = Vec::new();
        for parameter in runner::parameters(&text, limits)? {
            if !parameters.iter().any(|known| known.name == parameter.name) {
                parameters.push(parameter);
            }
        }
        Ok(Scenario { text, parameters: parameters.into() })
    }

    /// What names it on a command line: its path as given, or its built-in name.
    pub fn argument(&self) -> &str {
        &self.text.argument
    }

    /// The file's name without its extension.
    pub fn name(&self) -> &str {
        &self.text.name
    }

    /// The file as errors, findings and sites name it.
    pub fn file(&self) -> &str {
        &self.text.file
    }

    pub fn source(&self) -> &str {
        &self.text.source
    }

    pub fn language(&self) -> Language {
        self.text.language
    }

    /// The first line of its leading comment.
    pub fn description(&self) -> &str {
        &self.text.header.description
    }

    /// The hosts that its header lists; the first is its default.
    pub fn hosts(&self) -> &[String] {
        &self.text.header.hosts
    }

    /// The parameters that it declares, in order.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// A built-in scenario's own grid, as CSV.
    pub fn grid(&self) -> Option<&'static str> {
        self.text.grid
    }

    /// The imports and data files that its runs have read so far, each by its name within the scenario's folder.
    pub fn files_read(&self) -> Vec<(String, PathBuf)> {
        self.text.folder.files_read()
    }

    /// The units that its header gives to parameters and recorded metrics.
    pub fn units(&self) -> &BTreeMap<String, String> {
        &self.text.header.units
    }

    /// The hash of its text and its extension, which decides how the text is read.
    pub fn source_hash(&self) -> String {
        let extension = Path::new(self.file()).extension().unwrap_or_default().to_string_lossy();
        folder::hash(format!("{}\0{}", extension.to_lowercase(), self.source()))
    }

    /// All else that has decided its runs so far: the hash of each file as they read it, the files that they
    /// looked for in vain, and the module type of each folder.
    pub fn file_hashes(&self) -> BTreeMap<String, String> {
        self.text.folder.hashes()
    }

    /// What [`Scenario::file_hashes`] has for `name`. It is read now unless a run has read it, and never again.
    pub fn hash_now(&self, name: &str) -> String {
        self.text.folder.hash_now(name)
    }

    /// Runs it once. Each thread compiles it the first time only.
    pub fn run(&self, config: &Config) -> Outcome {
        runner::run(&self.text, config, Simulation::new(config.clone()))
    }

    /// Runs it once, telling `observer` of all that happens.
    pub fn run_observed(&self, config: &Config, observer: Rc<RefCell<dyn Observer>>) -> Outcome {
        runner::run(&self.text, config, Simulation::new(config.clone()).observed_by(observer))
    }
}
