//! The names and places that functions have in their sources, by the maps that DevTools saves with a trace.

use std::cell::OnceCell;

use oxc_sourcemap::{JSONSourceMap, SourceMap, Token};
use serde::Deserialize;

use super::address;
use super::profile::Frame;

/// What can stand between a function's name and its parameters.
const GAPS: [&str; 12] = [
    "",
    "=",
    " = ",
    ": ",
    "=async",
    "=async ",
    " = async ",
    "=function",
    " = function",
    ": function",
    "=async function",
    " = async function",
];

/// A minifier's names are no longer.
const SHORTENED: usize = 3;

#[derive(Default, Deserialize)]
pub(super) struct SourceMaps(Vec<Mapped>);

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Mapped {
    url: String,
    source_map: Option<Map>,
}

/// Without the sources' content, which is never read.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Map {
    sources: Vec<Option<String>>,
    names: Vec<String>,
    mappings: String,
    sections: Vec<Section>,
    #[serde(skip)]
    tokens: OnceCell<Vec<Token>>,
}

#[derive(Deserialize)]
struct Section {
    offset: Offset,
    map: Option<Map>,
}

#[derive(Deserialize)]
struct Offset {
    line: u32,
    column: u32,
}

impl SourceMaps {
    /// `frame` as it is in its source, as far as a map tells.
    pub fn original(&self, frame: &Frame) -> Frame {
        let map = self.0.iter().find(|known| address::key(&known.url) == frame.url);
        let mapped = || map?.source_map.as_ref()?.original(frame, frame.place?);
        mapped().unwrap_or_else(|| frame.clone())
    }
}

impl Map {
    fn tokens(&self) -> &[Token] {
        self.tokens.get_or_init(|| {
            let map = SourceMap::from_json(JSONSourceMap {
                version: 3,
                file: None,
                mappings: self.mappings.clone(),
                source_root: None,
                sources: vec![String::new(); self.sources.len()],
                sources_content: None,
                names: vec![String::new(); self.names.len()],
                debug_id: None,
                x_google_ignore_list: None,
            });
            let mut tokens: Vec<_> = map.iter().flat_map(SourceMap::get_tokens).collect();
            tokens.sort_by_key(|token| (token.get_dst_line(), token.get_dst_col()));
            tokens
        })
    }

    /// The last token of the line that starts at `column` or before it.
    fn token(&self, line: u32, column: u32) -> Option<Token> {
        let tokens = self.tokens();
        let after =
            tokens.partition_point(|token| (token.get_dst_line(), token.get_dst_col()) <= (line, column));
        tokens[..after].last().copied().filter(|token| token.get_dst_line() == line)
    }

    fn original(&self, frame: &Frame, (line, column): (u32, u32)) -> Option<Frame> {
        let holds = |section: &&Section| (section.offset.line, section.offset.column) <= (line, column);
        if let Some(Section { offset, map }) = self.sections.iter().rfind(holds) {
            let column = if line == offset.line { column - offset.column } else { column };
            return map.as_ref()?.original(frame, (line - offset.line, column));
        }
        let token = self.token(line, column)?;
        // The engine may infer a name such as `a.b.c`, of which only the end stands before the parameters.
        let written = frame.name.rsplit(['.', ' ']).next().unwrap_or_default().encode_utf16().count();
        let name = GAPS.iter().filter(|_| written > 0).find_map(|gap| {
            let start = column.checked_sub((written + gap.len()).try_into().ok()?)?;
            let named = self.token(line, start).filter(|token| token.get_dst_col() == start)?;
            // A name that was not shortened has a token too, without another name. So has a keyword.
            let name = named.get_name_id().and_then(|id| self.names.get(id as usize));
            (name.is_some() || written > SHORTENED).then_some(name)
        });
        Some(Frame {
            name: name.flatten().unwrap_or(&frame.name).clone(),
            url: frame.url,
            file: address::file(self.sources.get(token.get_source_id()? as usize)?.as_ref()?),
            place: Some((token.get_src_line(), token.get_src_col())),
        })
    }
}
