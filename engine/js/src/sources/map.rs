//! Source maps: from a place in the code that runs to the place that the user wrote.

use std::sync::Arc;

use base64::Engine;
use oxc_sourcemap::{SourceMap, Token};

use super::files::{Files, folder_of, normalized};

/// How many tokens from a function's start its name may stand.
const NAME_REACH: usize = 3;

pub struct Map {
    code: Arc<str>,
    /// Where each line of the code starts, and whether it is ASCII.
    lines: Vec<(usize, bool)>,
    /// In the order of the code.
    tokens: Vec<Token>,
    /// The names of the original files.
    files: Vec<String>,
    names: Vec<String>,
}

/// What the last comment of `code` gives as its map.
fn link_in(code: &str) -> Option<&str> {
    let last = code.lines().rev().take_while(|line| line.trim().is_empty() || line.contains("//#"));
    last.into_iter().find_map(|line| Some(line.rsplit_once("//# sourceMappingURL=")?.1.trim()))
}

impl Map {
    /// The map that the file `name` carries or names. Without a sound one, the code's own lines are still true.
    pub fn of(name: &str, code: &Arc<str>, files: &dyn Files) -> Option<Map> {
        Map::read(name, code, files, |map, names| Map::new(code, map, names))
    }

    /// The name and text of each original file that this map holds.
    pub fn originals(name: &str, code: &str, files: &dyn Files) -> Vec<(String, String)> {
        let pair = |map: &SourceMap, names: Vec<String>| {
            let texts = names.into_iter().zip(map.get_source_contents());
            texts.filter_map(|(name, text)| Some((name, text?.to_owned()))).collect()
        };
        Map::read(name, code, files, pair).unwrap_or_default()
    }

    /// `take` gets the map and the names of its files.
    fn read<T>(
        name: &str,
        code: &str,
        files: &dyn Files,
        take: impl FnOnce(&SourceMap, Vec<String>) -> T,
    ) -> Option<T> {
        let link = link_in(code)?;
        let (own_name, bytes): (_, Arc<[u8]>) = match link.split_once(";base64,") {
            Some((_, digits)) => {
                (name.to_owned(), base64::prelude::BASE64_STANDARD.decode(digits).ok()?.into())
            }
            None => {
                let beside = normalized(&format!("{}{link}", folder_of(name)));
                let bytes = files.data(&beside).ok()??;
                (beside, bytes)
            }
        };
        let map = SourceMap::from_json_string(std::str::from_utf8(&bytes).ok()?).ok()?;
        let root = map.get_source_root().filter(|root| !root.is_empty()).unwrap_or(".");
        let name_of = |source: &str| match source.split_once("://") {
            // As in `webpack://shop/./src/cart.js`.
            Some((_, rest)) => normalized(rest.split_once("/./").map_or(rest, |(_, inside)| inside)),
            None if source.starts_with('/') => source.to_owned(),
            None => normalized(&format!("{}{root}/{source}", folder_of(&own_name))),
        };
        Some(take(&map, map.get_sources().map(name_of).collect()))
    }

    pub fn new(code: &Arc<str>, map: &SourceMap, files: Vec<String>) -> Map {
        let mut tokens: Vec<_> = map.get_tokens().collect();
        tokens.sort_by_key(position);
        let start_of = |line: &str| line.as_ptr() as usize - code.as_ptr() as usize;
        let lines = code.lines().map(|line| (start_of(line), line.is_ascii())).collect();
        Map { code: code.clone(), lines, tokens, files, names: map.get_names().map(str::to_owned).collect() }
    }

    /// The index of the token at a line and column of QuickJS, which counts bytes from one where a map counts
    /// UTF-16 from nought.
    fn token_at(&self, line: u32, column: u32) -> Option<usize> {
        let (line, mut column) = (line.checked_sub(1)?, column.saturating_sub(1));
        if let (start, false) = *self.lines.get(line as usize)? {
            let before = self.code[start..].char_indices().take_while(|(at, _)| *at < column as usize);
            column = before.map(|(_, letter)| letter.len_utf16() as u32).sum();
        }
        let after = self.tokens.partition_point(|token| position(token) <= (line, column));
        [after.wrapping_sub(1), after]
            .into_iter()
            .find(|at| self.tokens.get(*at).is_some_and(|it| it.get_dst_line() == line))
    }

    /// The original file, line and column; `None` for code that the compiler added.
    pub fn original(&self, line: u32, column: u32) -> Option<(&str, u32, u32)> {
        let token = &self.tokens[self.token_at(line, column)?];
        let file = self.files.get(token.get_source_id()? as usize)?;
        Some((file, token.get_src_line().saturating_add(1), token.get_src_col().saturating_add(1)))
    }

    /// What the function that starts here was called before it became `name`.
    pub fn original_name(&self, line: u32, column: u32, name: &str) -> Option<&str> {
        let at = self.token_at(line, column)?;
        let mut near: Vec<_> =
            (at.saturating_sub(NAME_REACH)..self.tokens.len().min(at + NAME_REACH)).collect();
        near.sort_by_key(|other| other.abs_diff(at));
        let is_name = |token: &&Token| {
            let text = self.text_at(token).and_then(|text| text.strip_prefix(name));
            text.is_some_and(|rest| {
                !rest.starts_with(|next: char| next.is_alphanumeric() || "_$".contains(next))
            })
        };
        let token = near.into_iter().map(|at| &self.tokens[at]).find(is_name)?;
        self.names.get(token.get_name_id()? as usize).map(String::as_str)
    }

    fn text_at(&self, token: &Token) -> Option<&str> {
        let (start, is_ascii) = *self.lines.get(token.get_dst_line() as usize)?;
        let (line, column, mut units) = (&self.code[start..], token.get_dst_col() as usize, 0);
        let is_past = |letter: char| {
            units += letter.len_utf16();
            units > column
        };
        line.get(if is_ascii { column } else { line.find(is_past)? }..)
    }
}

fn position(token: &Token) -> (u32, u32) {
    (token.get_dst_line(), token.get_dst_col())
}
