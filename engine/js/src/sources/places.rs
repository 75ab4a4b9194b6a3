//! From the places in QuickJS's stack traces to those that the user knows.

use super::files::package_of;
use super::{Sources, WRAPPER};
use crate::thrown::{Position, positions_in};

/// A place in the user's files, or in a library's.
#[derive(Clone)]
pub struct Frame {
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// `None` in the user's own code.
    pub package: Option<String>,
}

impl Sources {
    pub fn locate(&self, Position { path, line, column }: Position) -> Frame {
        let Some(file) = self.known(path) else {
            return Frame { file: path.to_owned(), line, column, package: None };
        };
        let column = file.unwrapped(line, column);
        let original = file.map.as_ref().map(|map| map.original(line, column));
        let (name, line, column) = original.flatten().unwrap_or((&file.name, line, column));
        // What a map leaves out is the bundler's own code.
        let package = if original == Some(None) { name.rsplit('/').next() } else { package_of(name) };
        Frame { file: self.shown(name), line, column, package: package.map(str::to_owned) }
    }

    /// What the user called the function `name` that starts at `start`.
    pub fn original_name(&self, Position { path, line, column }: Position, name: &str) -> Option<String> {
        let file = self.known(path)?;
        file.map.as_ref()?.original_name(line, file.unwrapped(line, column), name).map(str::to_owned)
    }

    /// The user's innermost frame in a stack trace, or else a library's.
    pub fn blame(&self, stack: &str) -> Option<Frame> {
        let frames = || positions_in(stack).map(|(_, position)| self.locate(position));
        frames().find(|frame| frame.package.is_none()).or_else(|| frames().next())
    }

    /// A stack trace's frames as V8 writes them, without the glue's.
    pub fn rewrite(&self, stack: &str) -> String {
        let write = |(function, position)| {
            let Frame { file, line, column, .. } = self.locate(position);
            match function {
                "" => format!("\n    at {file}:{line}:{column}"),
                _ => format!("\n    at {function} ({file}:{line}:{column})"),
            }
        };
        positions_in(stack).map(write).collect()
    }
}

impl super::File {
    /// A column of the code itself, for one that counts CommonJS's wrapper too.
    fn unwrapped(&self, line: u32, column: u32) -> u32 {
        if line == 1 && self.is_wrapped.get() {
            column.saturating_sub(WRAPPER.len() as u32).max(1)
        } else {
            column
        }
    }
}
