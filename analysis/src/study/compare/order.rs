//! Where the outputs of two sides part.

use serde::Serialize;

use crate::text::one_line;

/// How many lines of output are shown before the first difference, and from it on.
const CONTEXT_LINES: (usize, usize) = (2, 6);
/// How many letters of a long line are shown before the first that differs, and in all.
const CONTEXT_LETTERS: (usize, usize) = (30, 100);

/// The first line at which a side's output differs from the first side's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Its number, from 1.
    pub line: usize,
    /// The first side's line, unless its output has ended.
    pub a: Option<String>,
    /// The other side's.
    pub b: Option<String>,
    /// For people: each line around it, as its number and both texts.
    #[serde(skip)]
    pub(super) context: Vec<Vec<String>>,
}

/// The replications in which a side printed something else than the first side.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct OtherOutput {
    /// The side, as an index into `sides`.
    pub side: usize,
    /// How many replications they are.
    pub reps: u32,
    /// The first of them, from 1.
    pub first_rep: u32,
    /// Where its outputs part.
    pub difference: Option<Difference>,
    /// The commands that repeat it on both sides.
    pub replays: [String; 2],
}

impl Difference {
    pub(super) fn between(a: &[String], b: &[String]) -> Option<Difference> {
        let count = a.len().max(b.len());
        let at = (0..count).find(|index| a.get(*index) != b.get(*index))?;
        let row = |index: usize| {
            let [a, b] = excerpts([a.get(index), b.get(index)]);
            vec![format!("{}{}", if index == at { "> " } else { "" }, index + 1), a, b]
        };
        let context =
            (at.saturating_sub(CONTEXT_LINES.0)..count.min(at + CONTEXT_LINES.1)).map(row).collect();
        Some(Difference { line: at + 1, a: a.get(at).cloned(), b: b.get(at).cloned(), context })
    }
}

/// Two lines, cut so that the place where they differ is in view.
fn excerpts(lines: [Option<&String>; 2]) -> [String; 2] {
    let (before, most) = CONTEXT_LETTERS;
    let common = match lines {
        [Some(a), Some(b)] if a != b => a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count(),
        _ => 0,
    };
    let skipped = if common + before > most { common - before } else { 0 };
    let excerpt = |line: &String| {
        let rest: String = line.chars().skip(skipped).take(most + 1).collect();
        format!("{}{}", if skipped > 0 { "…" } else { "" }, one_line(&rest, most))
    };
    lines.map(|line| line.map_or("(no more output)".into(), excerpt))
}
