//! Where in the script a task comes from.

use rustc_hash::FxHashMap;

/// Stands for a [`Site`] of one run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SiteId(u32);

impl SiteId {
    /// A place that is not known.
    pub const UNKNOWN: SiteId = SiteId(0);

    /// For a guest that keeps sites in script values: the site with an index that it was given.
    #[doc(hidden)]
    pub fn from_index(index: usize) -> SiteId {
        SiteId(index as u32)
    }

    /// Sites are numbered densely from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A callback's label with the script line that scheduled it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Site {
    /// The callback's name, else `line N`.
    pub label: String,
    /// Whether the label is a name from the script, which gets metrics of its own.
    pub named: bool,
    /// The file of `line`.
    pub file: String,
    /// The line that scheduled the callback.
    pub line: Option<u32>,
}

impl Site {
    /// A callback that the script has named.
    pub fn named(name: &str) -> Site {
        Site { named: true, ..Site::described(name) }
    }

    /// A callback known by the line where it stands.
    pub fn anonymous(line: u32) -> Site {
        Site::described(&format!("line {line}"))
    }

    /// A task of the host, such as `frame`.
    pub fn described(label: &str) -> Site {
        Site { label: label.to_owned(), named: false, file: String::new(), line: None }
    }

    /// The same callback, scheduled at `file:line`.
    pub fn at(self, file: &str, line: Option<u32>) -> Site {
        Site { file: file.to_owned(), line, ..self }
    }
}

/// Equal for sites with the same label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LabelId(pub u32);

/// The sites of a run so far.
#[derive(Clone, Debug)]
pub struct Sites {
    sites: Vec<(Site, LabelId)>,
    ids: FxHashMap<Site, SiteId>,
    labels: FxHashMap<String, LabelId>,
}

impl Default for Sites {
    fn default() -> Sites {
        let mut sites = Sites { sites: Vec::new(), ids: FxHashMap::default(), labels: FxHashMap::default() };
        sites.intern(Site::described("anonymous"));
        sites
    }
}

impl Sites {
    /// Every site, in the order of [`SiteId::index`].
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Site> {
        self.sites.iter().map(|(site, _)| site)
    }

    pub(crate) fn intern(&mut self, site: Site) -> SiteId {
        if let Some(id) = self.ids.get(&site) {
            return *id;
        }
        let (id, next_label) = (SiteId(self.sites.len() as u32), LabelId(self.labels.len() as u32));
        let label = *self.labels.entry(site.label.clone()).or_insert(next_label);
        self.ids.insert(site.clone(), id);
        self.sites.push((site, label));
        id
    }

    pub(crate) fn label_of(&self, id: SiteId) -> LabelId {
        self.sites[id.index()].1
    }

    pub(crate) fn label_count(&self) -> usize {
        self.labels.len()
    }
}

impl std::ops::Index<SiteId> for Sites {
    type Output = Site;
    fn index(&self, id: SiteId) -> &Site {
        &self.sites[id.index()].0
    }
}
