//! Small pieces of wording.

/// "1 frame", "2 frames".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A script's text made fit for a cell: no control characters, and at most `most` characters.
pub fn one_line(text: &str, most: usize) -> String {
    let cut = text.chars().nth(most).is_some();
    let kept = text.chars().take(most - usize::from(cut)).map(|c| if c.is_control() { ' ' } else { c });
    kept.chain(cut.then_some('…')).collect()
}
