//! Turns a scenario into plain Rhai, line for line. This is where `await`, `async` and JavaScript's
//! habits are made to work; the helpers that the result calls are in `api::hidden`.

mod habits;
mod lexer;
mod names;
mod rewrite;

use loopsim_core::{Failure, Limits};
pub use rewrite::Translation;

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
