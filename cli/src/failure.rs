//! Exit statuses, and errors as users see them.

use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use loopsim_analysis::scenario::BUILT_IN;
use loopsim_core::Failure;

use crate::terminal::{self, printable};

/// A longer source line is not shown.
const LONGEST_LINE: usize = 400;
const LARGEST_FILE_SHOWN: u64 = 16 << 20;

/// How a command went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The simulation ran, whatever it found.
    Ran = 0,
    /// The script threw fatally or hit a limit, or a check, a budget or a run of a sweep failed.
    Failed = 1,
    BadInput = 2,
    /// Ctrl-C ended the command, so it passes no gate.
    Interrupted = 130,
}

impl Status {
    pub fn of(failure: &Failure) -> Status {
        if failure.bad_input { Status::BadInput } else { Status::Failed }
    }

    pub fn failed_if(failed: bool) -> Status {
        if failed { Status::Failed } else { Status::Ran }
    }
}

/// What each command returns. An error that is no [`Failure`] counts as bad input.
pub type Verdict = anyhow::Result<Status>;

pub fn conclude(verdict: Verdict) -> ExitCode {
    let status = verdict.unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Status::Ran;
        }
        let failure =
            error.downcast_ref::<Failure>().cloned().unwrap_or_else(|| Failure::input(format!("{error:#}")));
        report(&failure);
        Status::of(&failure)
    });
    if terminal::was_interrupted() {
        _ = writeln!(io::stderr(), "Interrupted, so any results are incomplete.");
        return ExitCode::from(Status::Interrupted as u8);
    }
    ExitCode::from(status as u8)
}

fn source_line(file: &str, line: u32) -> Option<String> {
    let built_in = || BUILT_IN.iter().find(|known| file == known.file).map(|known| known.source.to_owned());
    let is_small_file = std::fs::metadata(file)
        .is_ok_and(|metadata| metadata.is_file() && metadata.len() <= LARGEST_FILE_SHOWN);
    let source = if is_small_file { std::fs::read_to_string(file).ok()? } else { built_in()? };
    let text = source.lines().nth((line as usize).checked_sub(1)?)?;
    (text.len() <= LONGEST_LINE && !text.trim().is_empty())
        .then(|| text.trim_start_matches('\u{feff}').trim_end().to_owned())
}

/// Prints `file:line: cause` to standard error, with the line itself where it can be read.
pub fn report(failure: &Failure) {
    let title = printable(&failure.to_string()).into_owned();
    let shown = failure
        .file
        .as_deref()
        .zip(failure.line)
        .and_then(|(file, line)| Some((line, source_line(file, line)?)));
    let snippet = shown.as_ref().map(|(line, text)| {
        let code = text.len() - text.trim_start().len()..text.len();
        Snippet::source(text.as_str())
            .line_start(*line as usize)
            .annotation(AnnotationKind::Primary.span(code))
    });
    let group = Level::ERROR.primary_title(title).elements(snippet);
    // There is nowhere left to tell of an error in telling of one.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().term_width(LONGEST_LINE).render(&[group]));
}
