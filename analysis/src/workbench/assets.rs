//! The page, its script and its styles. They are part of the binary: no path of a request leads to a file.

use crate::charts::{PAGE_SCRIPT, PAGE_STYLES};
use crate::explain::report::{self, STYLESHEET, VIEW_STYLES};

/// Each comes after those it imports.
const MODULES: [&str; 12] = [
    include_str!("page/api.js"),
    include_str!("page/storage.js"),
    include_str!("page/highlight.js"),
    include_str!("page/editor.js"),
    include_str!("page/file.js"),
    include_str!("page/controls.js"),
    include_str!("page/gallery.js"),
    include_str!("page/figures.js"),
    include_str!("page/results.js"),
    include_str!("page/sweep.js"),
    include_str!("page/runner.js"),
    include_str!("page/main.js"),
];

/// The type and the text of what is at `path`.
pub(super) fn at(path: &str, token: &str) -> Option<(&'static str, String)> {
    Some(match path {
        "/" => ("text/html; charset=utf-8", include_str!("page/index.html").replace("{token}", token)),
        "/page.js" => {
            let modules = [&[PAGE_SCRIPT], &report::MODULES[..], &MODULES[..]].concat();
            ("text/javascript; charset=utf-8", report::as_one_script(&modules))
        }
        "/page.css" => {
            let own = [
                include_str!("page/layout.css"),
                include_str!("page/editor.css"),
                include_str!("page/controls.css"),
            ];
            (
                "text/css; charset=utf-8",
                [STYLESHEET, VIEW_STYLES, PAGE_STYLES].concat() + own.concat().as_str(),
            )
        }
        _ => return None,
    })
}
