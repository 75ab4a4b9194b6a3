//! A study's answer for people, as blocks that a terminal and a page can both show.

use loopsim_core::Failure;
use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

use crate::charts::PAGE_HEAD;
use crate::explain::report::STYLESHEET;
use crate::folder::Folder;
use crate::study::causes::Cause;

/// The most rows of [`Block::Points`] in a page. A browser is slow to lay out and sort more.
pub(crate) const POINTS_LISTED: usize = 5_000;

/// A piece of an answer.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "lowercase")]
pub enum Block {
    /// A sentence or a few.
    Text(String),
    /// What the user should know before trusting the figures.
    Warning(String),
    /// The commands that repeat the runs which the block before it speaks of.
    Commands {
        /// For each of the first runs, which it is and its command line.
        first: Vec<(String, String)>,
        /// How many runs there are.
        count: u64,
    },
    /// A header and its rows.
    Table {
        /// The cells.
        rows: Vec<Vec<String>>,
        /// The columns from this one on hold figures.
        figures: usize,
    },
    /// A table with a row for each point, which a page lets the reader sort.
    Points {
        /// The header and the rows.
        rows: Vec<Vec<String>>,
        /// The columns from this one on hold figures.
        figures: usize,
        /// For each row, the command that repeats one of its runs. Only a page shows them.
        commands: Vec<String>,
    },
    /// Markup that only a page shows, such as a chart.
    Html(String),
}

impl Block {
    pub(crate) fn commands(runs: impl IntoIterator<Item = (String, String)>) -> Block {
        let first = Vec::from_iter(runs);
        Block::Commands { count: first.len() as u64, first }
    }

    /// What needs attention: each cause with the commands of its runs, and then the notes.
    pub(crate) fn troubles<'a>(causes: impl IntoIterator<Item = &'a Cause>, notes: &[String]) -> Vec<Block> {
        let blocks = |cause: &Cause| {
            let first = cause.examples.iter().map(|run| (run.place(), run.replay.clone())).collect();
            [Block::Warning(cause.headline()), Block::Commands { first, count: cause.runs }]
        };
        let notes = notes.iter().map(|note| Block::Warning(format!("note: {note}")));
        causes.into_iter().flat_map(blocks).chain(notes).collect()
    }
}

/// Blocks under a heading. An empty section is left out.
#[derive(Debug, Serialize)]
pub struct Section {
    /// The heading.
    pub title: String,
    /// What stands under it.
    pub blocks: Vec<Block>,
}

impl Section {
    pub(crate) fn new(title: impl Into<String>, blocks: Vec<Block>) -> Section {
        Section { title: title.into(), blocks }
    }
}

/// A whole page.
#[derive(Serialize)]
pub(crate) struct Page<'a> {
    pub title: String,
    /// What was run, in a line.
    pub facts: String,
    /// The tables that hold its figures.
    pub files: &'a [&'a str],
    pub sections: Vec<Section>,
}

impl Page<'_> {
    pub fn save(self, folder: &Folder, name: &str) -> Result<(), Failure> {
        let script = include_str!("page.js");
        let values =
            context! { stylesheet => STYLESHEET, chart_head => PAGE_HEAD, script, page => Serde(self) };
        folder.write(name, render(include_str!("page.html"), values)?)
    }
}

/// Fills in `template`, escaping what it does not mark as safe.
pub(crate) fn render(template: &str, values: minijinja::Value) -> Result<String, Failure> {
    let html = minijinja::Environment::new().render_named_str("page.html", template, values);
    html.map_err(|cause| Failure::input(format!("cannot make the page: {cause}")))
}
