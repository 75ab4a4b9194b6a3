//! Tells a script that was written for Node.

use loopsim_core::Failure;

/// Node's own globals, and the ways to reach other files and Node's modules.
const WORDS: [&str; 13] = [
    "process",
    "require",
    "setImmediate",
    "clearImmediate",
    "Buffer",
    "module",
    "exports",
    "global",
    "__filename",
    "__dirname",
    "import",
    "importScripts",
    "Worker",
];

/// False if `source` cannot lack anything of Node's. Only a run tells a use from a probe or a comment.
pub fn may_need_node(source: &str) -> bool {
    source.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| WORDS.contains(&word))
}

/// Whether a run in a browser ended with the glue's advice to choose Node.
pub fn lacks_node(failure: &Failure) -> bool {
    failure.bad_input && failure.message.contains("--host node")
}
