//! A scenario's text, and what can be told of it without compiling.

use std::sync::Arc;

use super::folder::Folder;
use super::header::Header;
use super::language::Language;

pub(super) struct Source {
    pub argument: String,
    pub name: String,
    pub file: String,
    pub text: String,
    pub language: Language,
    pub header: Header,
    pub grid: Option<&'static str>,
    pub folder: Arc<Folder>,
}
