//! The two languages that scenarios are written in.

use std::path::Path;

use loopsim_core::Failure;

/// The language of a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rhai,
    /// TypeScript too.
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
            Some("js" | "cjs" | "mjs" | "jsx" | "ts" | "cts" | "mts" | "tsx") => Ok(Language::JavaScript),
            _ => Err(Failure::input(
                "a scenario's name must end in .rhai, .js, .cjs, .mjs, .jsx, .ts, .cts, .mts or .tsx, in .loopcap for a capture, or in .json or .json.gz for a Chrome trace",
            )
            .at(&path.to_string_lossy(), None)),
        }
    }
}
