//! What a scenario may read, and where scripts believe it to be.

use std::sync::Arc;

use loopsim_core::Failure;

/// Where scripts believe their project to be, so that no result depends on where it is.
const ROOT: &str = "/app";
/// What lies so many folders above the project, such as a workspace's packages, is in `/up1`, `/up2` and so on.
const ABOVE: &str = "/up";

/// A scenario's project. A file's name is its path from the scenario's folder.
pub trait Files: Send + Sync {
    /// The folders from the project's own down to the scenario's.
    fn place(&self) -> Vec<String>;
    /// `None` if there is no such file.
    fn source(&self, name: &str) -> Result<Option<Arc<str>>, Failure>;
    /// The same for a file that is not compiled, and so may be larger.
    fn data(&self, name: &str) -> Result<Option<Arc<[u8]>>, Failure>;
    /// `None` if there is nothing that the scenario may read.
    fn kind(&self, name: &str) -> Option<Kind>;
    /// The names in a folder, in order.
    fn list(&self, name: &str) -> Vec<String>;
    /// The `type` of the `package.json` that governs a file.
    fn package_type(&self, name: &str) -> Option<String>;
    /// The file that a module in `folder` calls `specifier`. `conditions` are those of `exports`, with commas.
    fn resolve(&self, folder: &str, specifier: &str, conditions: &str) -> Result<String, Unresolved>;
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    File { bytes: u64 },
    Folder,
}

/// Why a specifier names no file.
#[derive(Clone, Debug)]
pub enum Unresolved {
    Missing,
    /// It names one that the scenario may not read.
    Outside,
    /// A package's `browser` field says to do without it.
    Ignored,
    /// Node's code for the error, and the reason.
    Refused(&'static str, &'static str),
}

/// Between a file's name and the path that scripts know it by.
pub struct Paths(pub Vec<String>);

impl Paths {
    pub fn path_of(&self, name: &str) -> String {
        let name = normalized(name);
        let rest = name.trim_start_matches("../");
        match self.0.len().checked_sub((name.len() - rest.len()) / 3) {
            Some(kept) => normalized(&format!("{ROOT}/{}/{rest}", self.0[..kept].join("/"))),
            None => format!("{ABOVE}{}/{rest}", (name.len() - rest.len()) / 3 - self.0.len()),
        }
    }

    /// `None` for a path that stands for nothing real.
    pub fn name_of(&self, path: &str) -> Option<String> {
        let path = normalized(path) + "/";
        let (top, rest) = path.split_at(path.get(1..)?.find('/')? + 1);
        let parts: Vec<_> = rest.split('/').filter(|part| !part.is_empty()).collect();
        let (above, shared) = match top.strip_prefix(ABOVE) {
            Some(levels) => (usize::from(levels.parse::<std::num::NonZeroU8>().ok()?.get()), 0),
            None if top == ROOT => {
                (0, self.0.iter().zip(&parts).take_while(|(own, part)| own == *part).count())
            }
            None => return None,
        };
        let ups = std::iter::repeat_n("..", self.0.len() - shared + above);
        Some(ups.chain(parts[shared..].iter().copied()).collect::<Vec<_>>().join("/"))
    }
}

/// Without `.` and empty parts, and with `..` only at its start.
pub fn normalized(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    format!("{}{}", if path.starts_with('/') { "/" } else { "" }, parts.join("/"))
}

/// With its slash, or empty.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

pub fn has_extension(name: &str, wanted: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| wanted.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
}

/// The installed package that a file is in.
pub fn package_of(name: &str) -> Option<&str> {
    let rest = name.rsplit_once("node_modules/")?.1;
    Some(&rest[..rest.match_indices('/').nth(rest.starts_with('@').into()).map_or(rest.len(), |(at, _)| at)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_and_its_path_lead_to_each_other() {
        let paths = Paths(vec!["bench".to_owned(), "load".to_owned()]);
        for (name, path) in [
            ("a.js", "/app/bench/load/a.js"),
            ("../b.js", "/app/bench/b.js"),
            ("../../src/c.js", "/app/src/c.js"),
            ("../../../../node_modules/d/e.js", "/up2/node_modules/d/e.js"),
        ] {
            assert_eq!((paths.path_of(name).as_str(), paths.name_of(path).as_deref()), (path, Some(name)));
        }
        assert_eq!(paths.name_of("/app").as_deref(), Some("../.."));
        assert!(
            ["/etc/hosts", "/apple/a.js", "/upper/a", "/app/../a", "/", ""]
                .iter()
                .all(|it| paths.name_of(it).is_none())
        );
    }
}
