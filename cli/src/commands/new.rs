//! `loopsim new`: a file to start from.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use loopsim_analysis::scenario::{JS_TEMPLATE, Language, RHAI_TEMPLATE, Scenario};
use loopsim_core::{Failure, Limits};

use crate::failure::{Status, Verdict};

/// Write a scenario to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  loopsim new mine.js\n  loopsim new mine.rhai --from timer-drift")]
pub struct Args {
    /// The new .rhai, .js or .ts file; one that exists is never overwritten
    file: PathBuf,
    /// Copy this scenario, built in or your own
    #[arg(long, value_name = "SCENARIO")]
    from: Option<String>,
}

pub fn execute(Args { file, from }: Args) -> Verdict {
    let (language, shown) = (Language::of(&file)?, file.to_string_lossy());
    let model = from.map(|name| Scenario::load(&name, &Limits::default())).transpose()?;
    let is_typed = |file: &str| file.to_lowercase().trim_end_matches('x').ends_with("ts");
    let source = match (&model, language) {
        (Some(model), _)
            if model.language() == Some(language) && (is_typed(&shown) || !is_typed(model.file())) =>
        {
            model.source()
        }
        (Some(model), _) if model.recorded().is_some() => {
            return Err(Failure::input("a recording has no source to copy").at(model.file(), None).into());
        }
        (Some(model), _) => {
            return Err(Failure::input(format!(
                "{} is in another language; give the new file its extension",
                model.file()
            ))
            .at(&shown, None)
            .into());
        }
        (None, Language::Rhai) => RHAI_TEMPLATE,
        (None, Language::JavaScript) => JS_TEMPLATE,
    };
    let written = file
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::File::create_new(&file)?.write_all(source.as_bytes()));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Failure::input("this file already exists; choose another name").at(&shown, None)
        }
        _ => Failure::input(format!("cannot write this file: {error}")).at(&shown, None),
    })?;
    writeln!(std::io::stderr(), "Wrote {shown}. Try: loopsim run {shown}")?;
    Ok(Status::Ran)
}
