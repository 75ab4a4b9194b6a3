//! Tells a script that was written for Node.

use loopsim_core::Outcome;

const GLOBALS: [&str; 10] = [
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
];
/// Of a timer, which in a browser is a plain number.
const TIMER_METHODS: [&str; 2] = ["unref", "hasRef"];
/// The ways to reach other files and Node's modules.
const LOADERS: [&str; 3] = ["import", "importScripts", "Worker"];

fn words(source: &str) -> impl Iterator<Item = &str> {
    source.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

/// False if `source` cannot lack anything of Node's. Only a run tells a use from a probe or a comment.
pub fn may_need_node(source: &str) -> bool {
    words(source)
        .any(|word| [&GLOBALS[..], &TIMER_METHODS, &LOADERS].iter().any(|names| names.contains(&word)))
}

/// Whether a run of `source`, the text of `file`, failed in a browser for lack of something of Node's.
pub fn lacks_node(file: &str, source: &str, outcome: &Outcome) -> bool {
    let was_advised =
        outcome.error.as_ref().is_some_and(|error| error.bad_input && error.message.contains("--host node"));
    was_advised || printed_a_missing_global(source, outcome) || used_a_missing_property(file, source, outcome)
}

/// As `main().catch(console.error)` does. A `try` block is also how a script probes, so what that catches is a
/// failure only if it is printed with its stack.
fn printed_a_missing_global(source: &str, outcome: &Outcome) -> bool {
    let names_one = |line: &String| {
        let name = line.split_once(" is not defined").and_then(|(before, _)| words(before).last());
        name.is_some_and(|name| GLOBALS.contains(&name))
    };
    let has_try = source.split("try").skip(1).any(|rest| rest.trim_start().starts_with('{'));
    let is_reported = |lines: &[String]| names_one(&lines[0]) && lines[1].starts_with("    at ");
    outcome.lines.windows(2).any(is_reported)
        || (source.contains(".catch(") && !has_try && outcome.lines.iter().any(names_one))
}

/// `globalThis.process.nextTick()` and `timer.unref()` throw a `TypeError` that does not name what is missing.
fn used_a_missing_property(file: &str, source: &str, outcome: &Outcome) -> bool {
    let is_use = |rest: &str| {
        GLOBALS.iter().any(|name| rest.strip_prefix(name).is_some_and(|rest| rest.starts_with(['.', '('])))
    };
    let failures = outcome
        .findings
        .iter()
        .filter(|finding| finding.message.contains("TypeError") && finding.file.as_deref() == Some(file));
    failures.filter_map(|finding| source.lines().nth((finding.line? as usize).checked_sub(1)?)).any(|line| {
        line.split("globalThis.").skip(1).any(is_use)
            || TIMER_METHODS.iter().any(|method| line.contains(&format!(".{method}(")))
    })
}
