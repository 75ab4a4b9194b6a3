//! Finds `param("name", default)` in a scenario's text, so that parameters are known before a run.

use loopsim_core::{Parameter, Value};

use crate::sources::Sources;

const QUOTES: [char; 3] = ['"', '\'', '`'];

pub fn declared(sources: &Sources) -> Vec<Parameter> {
    let (mut files, mut found, mut next) = (vec![sources.main.clone()], Vec::new(), 0);
    while let Some(name) = files.get(next).cloned() {
        let text = sources.text(&name).ok().flatten().unwrap_or_default();
        let text = text.lines().filter(|line| !is_comment(line)).collect::<Vec<_>>().join("\n");
        let calls = text.match_indices("param").filter(|(at, _)| {
            !text[..*at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_')
        });
        found.extend(calls.filter_map(|(at, word)| parameter(&text[at + word.len()..])));
        // Imports and workers are named by relative paths.
        for path in text.match_indices(QUOTES).filter_map(|(at, _)| quoted(&text[at..], "./", "../")) {
            let other = sources.find(&name, path).ok().filter(|other| other.ends_with("js"));
            files.extend(other.filter(|other| !files.contains(other)));
        }
        next += 1;
    }
    found
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//") && !line.contains("*/")
}

/// The string that `text` starts with, if it begins in one of two ways.
fn quoted<'t>(text: &'t str, one: &str, other: &str) -> Option<&'t str> {
    (text[1..].starts_with(one) || text[1..].starts_with(other))
        .then(|| string(text))
        .flatten()
        .map(|(inside, _)| inside)
}

/// The string that `text` starts with, and what follows it.
fn string(text: &str) -> Option<(&str, &str)> {
    let quote = text.chars().next().filter(|first| QUOTES.contains(first))?;
    let end = text[1..].find([quote, '\n'])? + 1;
    text[end..].strip_prefix(quote).map(|rest| (&text[1..end], rest))
}

fn parameter(after_word: &str) -> Option<Parameter> {
    let (name, rest) = string(after_word.trim_start().strip_prefix('(')?.trim_start())?;
    let default =
        rest.trim_start().strip_prefix(',').map(str::trim_start).and_then(|rest| match string(rest) {
            Some((text, after)) => {
                let is_literal = after.trim_start().starts_with([')', ','])
                    && !text.contains('\\')
                    && !text.contains("${");
                is_literal.then(|| Value::Text(text.to_owned()))
            }
            None => {
                let literal = rest.split([')', ',', '\n']).next()?.trim().replace('_', "");
                literal.parse().ok().map(Value::Bool).or_else(|| literal.parse().ok().map(Value::Number))
            }
        });
    Some(Parameter { name: name.to_owned(), default })
}
