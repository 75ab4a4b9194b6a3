//! What may be shown of a URL. Its query, fragment and password can hold secrets, and a `data:` URL holds source.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use url::Url;

use crate::text::one_line;

const LONGEST: usize = 60;

/// Stands for a text that only has to be recognised again.
pub(super) fn key(text: &str) -> u64 {
    FxBuildHasher.hash_one(text)
}

/// Text that can stand between the brackets of a parameter.
pub(super) fn label(text: &str) -> String {
    one_line(text.trim(), LONGEST).replace(['=', '[', ']', ',', '`'], "_")
}

fn without_query(url: &str) -> &str {
    url.split(['?', '#', ';']).next().unwrap_or_default()
}

/// The name of a script's file, or of a source in a source map.
pub(super) fn file(url: &str) -> String {
    label(&match Url::parse(url) {
        Ok(url) if url.cannot_be_a_base() => url.scheme().to_owned(),
        Ok(url) if url.path().trim_matches('/').is_empty() => url.host_str().unwrap_or("page").to_owned(),
        _ if url.is_empty() => "eval".to_owned(),
        _ => {
            without_query(url).rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or("page").to_owned()
        }
    })
}

pub(super) fn host(url: &str) -> Option<String> {
    Url::parse(url).ok()?.host_str().map(label)
}

/// A page's host and path; of a local file, its name.
pub(super) fn page(url: &str) -> String {
    match Url::parse(url) {
        Ok(ref url) if let Some(host) = url.host_str() => {
            label(format!("{host}{}", without_query(url.path())).trim_end_matches('/'))
        }
        Ok(url) if url.scheme() == "about" => "about:blank".to_owned(),
        _ => file(url),
    }
}
