//! Printing that all commands share.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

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

/// Whether the user has pressed Ctrl-C. The flag of [`interrupt`] cannot tell, since a command may set it too.
static PRESSED: AtomicBool = AtomicBool::new(false);
static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// Makes Ctrl-C end the process with `status`, unless it is the first and a command listens for it.
pub fn handle_interrupts(status: i32) {
    // Without a handler Ctrl-C still ends the process.
    _ = ctrlc::set_handler(move || match FLAG.get() {
        Some(flag) if !PRESSED.swap(true, Ordering::SeqCst) => flag.store(true, Ordering::SeqCst),
        _ => std::process::exit(status),
    });
}

/// Set by the first Ctrl-C, so that a command can keep what it has.
pub fn interrupt() -> Arc<AtomicBool> {
    FLAG.get_or_init(Arc::default).clone()
}

pub fn was_interrupted() -> bool {
    PRESSED.load(Ordering::SeqCst)
}
