//! What the page can open: the built-in scenarios, and the scripts and recordings of the project.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use loopsim_core::{Failure, Limits};
use serde_json::{Value, json};

use super::project::{Project, Refusal};
use crate::scenario::{BUILT_IN, JS_TEMPLATE, Language, PROCESS_MARK, RHAI_TEMPLATE, Scenario};

/// A recording is slow to read and may be large.
const RECORDINGS_KEPT: usize = 3;
/// The gallery looks at no more files of a folder than this.
const MOST_FILES: usize = 200;

pub(super) struct Library {
    pub project: Project,
    /// Each with the stamp of its file, the latest first.
    recordings: Mutex<VecDeque<(Value, Scenario)>>,
    built_in: OnceLock<Vec<Value>>,
}

fn built_in(argument: &str) -> Option<&'static str> {
    Scenario::built_in_names().find(|name| *name == argument.to_lowercase().replace('_', "-"))
}

/// The file that `argument` names. A trace's may end in the process to replay.
fn file_of(argument: &str) -> &str {
    argument
        .rsplit_once(PROCESS_MARK)
        .filter(|(_, process)| process.parse::<i64>().is_ok())
        .map_or(argument, |(file, _)| file)
}

fn kind(language: Option<Language>) -> &'static str {
    match language {
        Some(Language::Rhai) => "Rhai",
        Some(Language::JavaScript) => "JavaScript",
        None => "recording",
    }
}

impl Library {
    /// For a workbench that starts with `argument`.
    pub fn new(argument: &str, limits: &Limits) -> Result<Library, Failure> {
        let file =
            Some(Path::new(file_of(argument))).filter(|file| built_in(argument).is_none() && file.exists());
        let project = Project::around(file, limits)?;
        Ok(Library { project, recordings: Mutex::default(), built_in: OnceLock::new() })
    }

    /// The scenario `argument`, with `text` in place of its own. A script is loaded anew each time, and so are
    /// its imports.
    pub fn load(&self, argument: &str, text: Option<&str>) -> Result<Scenario, Failure> {
        let is_recorded = match built_in(argument) {
            Some(name) => BUILT_IN.iter().all(|script| script.name != name),
            None => {
                self.project.locate(file_of(argument)).map_err(Refusal::into_failure)?;
                Language::of(Path::new(argument)).is_err()
            }
        };
        if !is_recorded {
            return Scenario::load_edited(argument, text, &self.project.limits);
        }
        let stamp = self.project.stamps([file_of(argument).to_owned()], None);
        let mut kept = self.recordings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, scenario)) =
            kept.iter().find(|(known, one)| *known == stamp && one.argument() == argument)
        {
            return Ok(scenario.clone());
        }
        kept.retain(|(_, scenario)| scenario.argument() != argument);
        kept.truncate(RECORDINGS_KEPT - 1);
        let scenario = Scenario::load(argument, &self.project.limits)?;
        kept.push_front((stamp, scenario.clone()));
        Ok(scenario)
    }

    /// What the editor needs of `argument`. A script that does not exist yet starts from the template.
    pub fn open(&self, argument: &str) -> Result<Value, Refusal> {
        if built_in(argument).is_some() {
            let scenario = self.load(argument, None)?;
            let (file, language) = (scenario.file(), scenario.language());
            let text = language.map(|_| scenario.source());
            return Ok(
                json!({ "file": file, "kind": kind(language), "text": text, "version": null, "isBuiltIn": true }),
            );
        }
        self.project.locate(file_of(argument))?;
        let Ok(language) = Language::of(Path::new(argument)) else {
            return Ok(
                json!({ "file": file_of(argument), "kind": kind(None), "text": null, "version": null }),
            );
        };
        let template = if language == Language::Rhai { RHAI_TEMPLATE } else { JS_TEMPLATE };
        let (text, version) = self.project.read(argument)?.unzip();
        let text = text.as_deref().unwrap_or(template);
        Ok(json!({ "file": argument, "kind": kind(Some(language)), "text": text, "version": version }))
    }

    pub fn gallery(&self) -> Value {
        let card = |name| {
            let scenario = self.load(name, None).ok()?;
            let (about, hosts) = (scenario.description(), scenario.hosts());
            Some(json!({ "name": name, "kind": kind(scenario.language()), "about": about, "hosts": hosts }))
        };
        let built_in = self.built_in.get_or_init(|| Scenario::built_in_names().filter_map(card).collect());
        // `capture` writes into `out`.
        let folders = [self.project.folder.clone(), self.project.folder.join("out")];
        let own: Vec<_> =
            folders.iter().flat_map(|folder| files_in(folder)).filter_map(|file| self.card(&file)).collect();
        json!({ "builtIn": built_in, "own": own })
    }

    /// `None` for a file that shows no sign of being meant for loopsim, as most of a project's are not.
    fn card(&self, file: &Path) -> Option<Value> {
        let (name, language) = (file.to_str()?, Language::of(file).ok());
        self.project.locate(name).ok()?;
        let is_scenario = match language {
            Some(Language::Rhai) => true,
            Some(_) => self
                .project
                .read(name)
                .ok()?
                .is_some_and(|(text, _)| text.contains("sim.") || text.contains("// hosts:")),
            None => true,
        };
        (is_scenario && !name.ends_with(".d.ts")).then(|| json!({ "name": name, "kind": kind(language) }))
    }
}

fn seems_recorded(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.ends_with(".loopcap")
        || name.ends_with(".json.gz")
        || name.ends_with(".json") && name.contains("trace")
}

/// In the order of their names.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| folder.join(entry.file_name())).collect();
    files.retain(|file| (Language::of(file).is_ok() || seems_recorded(file)) && file.is_file());
    files.sort();
    files.truncate(MOST_FILES);
    files
}
