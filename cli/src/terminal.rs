//! Printing that all commands share.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use comfy_table::{ContentArrangement, Table, presets};

/// Standard output. Flush it, so that a closed pipe or a full disk is an error.
pub fn stdout() -> impl Write {
    BufWriter::new(io::stdout().lock())
}

/// The one document of `--json`.
pub fn print_json(document: &impl serde::Serialize) -> io::Result<()> {
    let mut out = stdout();
    serde_json::to_writer_pretty(&mut out, document)?;
    writeln!(out)?;
    out.flush()
}

/// A table without rules, which fits the terminal. Print it with `trim_fmt`.
pub fn table<T: ToString>(header: impl IntoIterator<Item = T>) -> Table {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_header(header);
    table
}

/// Users' text without the control characters that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_control = |letter: char| letter.is_control() && letter != '\n';
    if text.contains(is_control) { text.replace(is_control, " ").into() } else { text.into() }
}

/// Set by the first Ctrl-C, so that a command can keep what it has; a second one ends the process.
pub fn interrupt() -> Arc<AtomicBool> {
    const KILLED_BY_SIGINT: i32 = 130;
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        // Without a handler Ctrl-C still ends the process.
        let _ = ctrlc::set_handler(|| {
            if FLAG.swap(true, Ordering::Relaxed) {
                std::process::exit(KILLED_BY_SIGINT);
            }
        });
        Arc::default()
    });
    FLAG.clone()
}
