//! A scenario's text, and what can be told of it without compiling.

use std::sync::Arc;

use super::folder::Folder;
use super::header::Header;
use super::language::Language;
use crate::recording::Recorded;

pub(super) enum Content {
    Script(Language),
    /// With the hash of its file. It has no text.
    Recording(Box<Recorded>, String),
}

pub(super) struct Source {
    pub argument: String,
    pub name: String,
    pub file: String,
    pub text: String,
    pub content: Content,
    pub header: Header,
    pub grid: Option<&'static str>,
    pub folder: Arc<Folder>,
}
