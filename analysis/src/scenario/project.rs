//! Where on the disk a scenario may read, and which file a specifier names there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use loopsim_js::Unresolved;
use oxc_resolver::{ResolveError, ResolveOptions, Resolver};

const PACKAGES: &str = "node_modules";
const MANIFEST: &str = "package.json";

/// The folder of the nearest `package.json`, or else the scenario's own, and the packages that Node would find from it.
pub(super) struct Project {
    /// The scenario's folder. No path here has a link in it.
    pub home: PathBuf,
    root: PathBuf,
    /// All folders that may be read. Finding them takes a look at each installed package.
    reach: OnceLock<Vec<PathBuf>>,
    /// By their conditions. They remember what they have seen of the disk.
    resolvers: Mutex<BTreeMap<String, Resolver>>,
}

/// The project's own folder, for a scenario in `home`.
pub(crate) fn project_root(home: &Path) -> &Path {
    home.ancestors().find(|folder| folder.join(MANIFEST).is_file()).unwrap_or(home)
}

impl Project {
    pub fn around(folder: &Path) -> Option<Project> {
        let home = folder.join(".").canonicalize().ok()?;
        let root = project_root(&home).to_owned();
        Some(Project { home, root, reach: OnceLock::new(), resolvers: Mutex::default() })
    }

    /// The folders from the project's own down to the scenario's.
    pub fn place(&self) -> Vec<String> {
        let inside = self.home.strip_prefix(&self.root).unwrap_or(Path::new(""));
        inside.iter().map(|part| part.to_string_lossy().into_owned()).collect()
    }

    /// `path` must have no link in it.
    pub fn allows(&self, path: &Path) -> bool {
        path.starts_with(&self.root)
            || self.reach.get_or_init(|| self.find_reach()).iter().any(|folder| path.starts_with(folder))
    }

    /// Workspaces and pnpm link packages into `node_modules`, and Node searches on from where those really are.
    fn find_reach(&self) -> Vec<PathBuf> {
        let (mut reach, mut searchers, mut searched) =
            (vec![self.root.clone()], vec![self.home.clone()], Vec::new());
        while let Some(searcher) = searchers.pop() {
            for packages in
                searcher.ancestors().filter_map(|folder| folder.join(PACKAGES).canonicalize().ok())
            {
                if searched.contains(&packages) {
                    continue;
                }
                reach.push(packages.clone());
                for linked in links_in(&packages).filter(|linked| linked.join(MANIFEST).is_file()) {
                    searchers.extend((!reach.contains(&linked)).then(|| linked.clone()));
                    reach.push(linked);
                }
                searched.push(packages);
            }
        }
        reach
    }

    /// The path from the scenario's folder to `path`.
    pub fn name_of(&self, path: &Path) -> String {
        let shared =
            self.home.components().zip(path.components()).take_while(|(own, other)| own == other).count();
        let ups = self.home.components().skip(shared).map(|_| Component::ParentDir);
        let parts = ups.chain(path.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy());
        parts.collect::<Vec<_>>().join("/")
    }

    pub fn resolve(&self, folder: &str, specifier: &str, conditions: &str) -> Result<String, Unresolved> {
        let mut resolvers = self.resolvers.lock().unwrap_or_else(PoisonError::into_inner);
        let resolver =
            resolvers.entry(conditions.to_owned()).or_insert_with(|| Resolver::new(options(conditions)));
        let from = self.home.join(folder);
        let found = resolver.resolve(from.canonicalize().unwrap_or(from), specifier).map_err(reason)?;
        let path = found.path().canonicalize().map_err(|_| Unresolved::Missing)?;
        if self.allows(&path) { Ok(self.name_of(&path)) } else { Err(Unresolved::Outside) }
    }
}

/// Where the links among the packages in a folder lead, those of scopes included.
fn links_in(packages: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().collect::<Vec<_>>();
    let is_scope = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with('@');
    let all = entries(packages)
        .into_iter()
        .flat_map(move |it| if is_scope(&it) { entries(&it.path()) } else { vec![it] });
    all.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink()))
        .filter_map(|it| it.path().canonicalize().ok())
}

/// Node's rules, but as in TypeScript an import may leave out its extension, and `a.js` may stand for `a.ts`.
fn options(conditions: &str) -> ResolveOptions {
    let words = |text: &str| text.split(',').map(str::to_owned).collect::<Vec<_>>();
    let is_browser = conditions.starts_with("browser");
    let aliases = [(".js", ".js,.ts,.tsx"), (".mjs", ".mjs,.mts"), (".cjs", ".cjs,.cts")];
    ResolveOptions {
        condition_names: words(conditions),
        extensions: words(".js,.json,.node,.ts,.tsx,.jsx"),
        extension_alias: aliases.map(|(written, found)| (written.to_owned(), words(found))).into(),
        main_fields: words(if is_browser { "module,browser,main" } else { "main" }),
        alias_fields: if is_browser { vec![words("browser")] } else { Vec::new() },
        node_path: false,
        ..ResolveOptions::default()
    }
}

/// The resolver's own words have real paths in them.
fn reason(error: ResolveError) -> Unresolved {
    let (code, reason) = match error {
        ResolveError::Ignored(_) => return Unresolved::Ignored,
        ResolveError::PackagePathNotExported { .. } => {
            ("ERR_PACKAGE_PATH_NOT_EXPORTED", "the `exports` of its package do not have it")
        }
        ResolveError::PackageImportNotDefined(..) => {
            ("ERR_PACKAGE_IMPORT_NOT_DEFINED", "the `imports` of this package do not have it")
        }
        ResolveError::InvalidPackageTarget(..) => {
            ("ERR_INVALID_PACKAGE_TARGET", "its package maps it to a bad path")
        }
        ResolveError::InvalidModuleSpecifier(..) => {
            ("ERR_INVALID_MODULE_SPECIFIER", "it is no valid specifier")
        }
        ResolveError::Json(_)
        | ResolveError::InvalidPackageConfig(_)
        | ResolveError::InvalidPackageConfigDefault(_)
        | ResolveError::InvalidPackageConfigDirectory(_) => {
            ("ERR_INVALID_PACKAGE_CONFIG", "a package.json on the way to it is not valid")
        }
        _ => return Unresolved::Missing,
    };
    Unresolved::Refused(code, reason)
}
