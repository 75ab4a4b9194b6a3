//! A study's answer for people, as blocks that a terminal and a page can both show.

use loopsim_core::Failure;
use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

use crate::explain::report::STYLESHEET;
use crate::folder::Folder;
use crate::study::causes::Cause;
use crate::study::figures::save_page;

/// How many runs of one cause are shown, each with its command.
const EXAMPLES_SHOWN: usize = 10;

/// A piece of an answer.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "lowercase")]
pub enum Block {
    /// A sentence or a few.
    Text(String),
    /// What the user should know before trusting the figures.
    Warning(String),
    /// A command that belongs to the warning before it.
    Command {
        /// Which run it repeats.
        run: String,
        /// The command line.
        command: String,
    },
    /// A header and its rows.
    Table {
        /// The cells.
        rows: Vec<Vec<String>>,
        /// The columns from this one on hold figures.
        figures: usize,
    },
}

impl Block {
    /// Each cause, with the commands of its first runs.
    pub(crate) fn causes(causes: &[Cause]) -> Vec<Block> {
        let blocks = |cause: &Cause| {
            let shown = cause.examples.iter().take(EXAMPLES_SHOWN);
            let commands = shown.map(|run| Block::Command { run: run.place(), command: run.replay.clone() });
            let cut = if cause.runs > EXAMPLES_SHOWN as u64 { " (the first runs follow)" } else { "" };
            [Block::Warning(cause.headline() + cut)].into_iter().chain(commands).collect::<Vec<_>>()
        };
        causes.iter().flat_map(blocks).collect()
    }
}

/// Blocks under a heading. An empty section is left out.
#[derive(Debug, Serialize)]
pub struct Section {
    /// The heading.
    pub title: &'static str,
    /// What stands under it.
    pub blocks: Vec<Block>,
}

/// A whole page.
pub(crate) struct Page<'a> {
    pub title: String,
    /// The tables that hold its figures.
    pub files: &'a [&'a str],
    pub sections: &'a [Section],
    /// From [`save_chart`](crate::study::figures::save_chart).
    pub charts: Vec<minijinja::Value>,
}

impl Page<'_> {
    pub fn save(self, folder: &Folder, name: &str) -> Result<(), Failure> {
        let Page { title, files, sections, charts } = self;
        let page = context! { stylesheet => STYLESHEET, title, files => Serde(files), sections => Serde(sections), charts };
        save_page(folder, name, include_str!("page.html"), page)
    }
}
