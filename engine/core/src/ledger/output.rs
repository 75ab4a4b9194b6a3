//! What the script printed.

/// One of the script's output streams, cut into lines.
#[derive(Default)]
pub(crate) struct Output {
    lines: Vec<String>,
    unfinished: String,
}

impl Output {
    /// Adds `text`, and gives the lines that it completed.
    pub fn write(&mut self, text: &str) -> &[String] {
        let before = self.lines.len();
        for piece in text.split_inclusive('\n') {
            self.unfinished.push_str(piece.strip_suffix('\n').unwrap_or(piece));
            if piece.ends_with('\n') {
                self.lines.push(std::mem::take(&mut self.unfinished));
            }
        }
        &self.lines[before..]
    }

    pub fn into_lines(mut self) -> Vec<String> {
        if !self.unfinished.is_empty() {
            self.lines.push(self.unfinished);
        }
        self.lines
    }
}
