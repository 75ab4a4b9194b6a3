//! Turns a scenario into plain Rhai, line for line. This is where `await`, `async` and JavaScript's
//! habits are made to work; the helpers that the result calls are in `api::hidden`.

mod habits;
mod lexer;
mod names;
mod rewrite;

use loopsim_core::{Failure, Limits, Parameter};

/// A scenario as Rhai can compile it, and what was learnt on the way.
pub struct Translation {
    pub source: String,
    pub parameters: Vec<Parameter>,
    /// Lines that will silently do something else than in JavaScript.
    pub traps: Vec<(u32, String)>,
    /// The `fn`s that are used by name as values; `__fn(n)` gives the nth.
    pub functions_by_name: Vec<String>,
    pub awaits: bool,
}

/// `is_built_in` tells the functions that exist without the script.
pub fn translate(
    file: &str,
    source: &str,
    limits: &Limits,
    is_built_in: &dyn Fn(&str) -> bool,
    with_frames: bool,
) -> Result<Translation, Failure> {
    let placed = |(line, failure): (u32, Failure)| failure.at(file, Some(line));
    let nodes = lexer::parse(source, limits).map_err(placed)?;
    rewrite::rewrite(&nodes, &names::Names::of(&nodes), is_built_in, with_frames).map_err(placed)
}

/// A failure and its line.
type Fallible<T> = Result<T, (u32, Failure)>;

fn mistake<T>(line: u32, message: impl Into<String>) -> Fallible<T> {
    Err((line, Failure::input(message)))
}
