//! A host: one of the built-in loops with a value for each of its settings.

mod file;
mod kinds;
mod settings;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use kinds::Policy;
pub(crate) use settings::Settings;
use settings::{CHROMIUM, HTML, Hosts, NODE, NODE18, NODE20, NODE22, NODE24, Role, SPECS, Spec};

use crate::{Failure, Value, unknown};

const BUILT_IN: &[(&str, Hosts, &str)] = &[
    ("chromium", CHROMIUM, "Blink's main thread, as recorded in headless Chromium 156 on two Linux cores"),
    ("node24", NODE24, "Node 24 on libuv 1.52; also called `node`"),
    ("node22", NODE22, "Node 22 on libuv 1.52"),
    ("node20", NODE20, "Node 20 on libuv 1.46"),
    ("node18", NODE18, "Node 18 on libuv 1.44, where timers start a turn"),
    ("html", HTML, "the HTML standard's processing model alone: any runnable queue may be picked"),
];

/// A host and its settings. Cloning one is cheap.
///
/// ```
/// let mut node = loopsim_core::Profile::named("node").unwrap();
/// node.set("pool_size", "8").unwrap();
/// assert_eq!(node.name(), "node24");
/// ```
#[derive(Clone, Debug)]
pub struct Profile {
    name: Arc<str>,
    base: usize,
    /// What a profile file says.
    stored: Arc<BTreeMap<&'static str, Value>>,
    /// What [`Profile::set`] said, which even an ideal run keeps.
    changed: Arc<BTreeMap<&'static str, Value>>,
    /// The typed settings, as measured and as ideal.
    resolved: Arc<[Settings; 2]>,
}

/// One setting of a [`Profile`].
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Setting {
    /// Its name, without `host.`.
    pub name: &'static str,
    /// Its value in this profile.
    pub value: Value,
    /// Its unit; empty for a word or a switch.
    pub unit: &'static str,
    /// What it means.
    pub about: &'static str,
    /// Where the value comes from.
    pub origin: &'static str,
    /// Whether an ideal run makes it zero.
    pub overhead: bool,
}

impl Spec {
    fn default_for(&self, hosts: Hosts) -> Option<(Value, &'static str)> {
        let entry = self.defaults.iter().find(|(listed, ..)| listed & hosts != 0);
        entry.map(|(_, value, origin)| (Value::guess(value), *origin))
    }
}

impl Profile {
    /// The name and description of each built-in host.
    pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILT_IN.iter().map(|(name, _, about)| (*name, *about))
    }

    /// A built-in host; `node` is the newest Node.
    pub fn named(name: &str) -> Result<Profile, Failure> {
        let lower = name.trim().to_lowercase();
        let wanted = if lower == "node" { "node24" } else { &lower };
        let known = || Profile::built_in().map(|(name, _)| name).chain(["node"]);
        let base = BUILT_IN.iter().position(|(name, ..)| *name == wanted);
        let base = base.ok_or_else(|| Failure::input(unknown("host", name, known())))?;
        let none = BTreeMap::new();
        let resolved = resolve(BUILT_IN[base].1, &none, &none)?;
        Ok(Profile { name: wanted.into(), base, stored: none.clone().into(), changed: none.into(), resolved })
    }

    /// The built-in host's name, or the profile's file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The built-in host that this profile extends, or is.
    pub fn base(&self) -> &'static str {
        BUILT_IN[self.base].0
    }

    /// Whether its loop is Node's and not a browser's.
    pub fn is_node(&self) -> bool {
        self.hosts() & NODE != 0
    }

    /// Changes the setting `name`, such as `pool_size` or `priority.timer`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        let (name, value) = self.checked(name, value).map_err(Failure::input)?;
        Arc::make_mut(&mut self.changed).insert(name, value);
        self.resolved = resolve(self.hosts(), &self.stored, &self.changed)?;
        Ok(())
    }

    /// Every setting that this host has.
    pub fn settings(&self) -> Vec<Setting> {
        let describe = |spec: &Spec| {
            let given = self.changed.get(spec.name).map(|value| (value.clone(), "set for this run"));
            let stored = self.stored.get(spec.name).map(|value| (value.clone(), "the profile's file"));
            let (value, origin) = given.or(stored).or_else(|| spec.default_for(self.hosts()))?;
            let Spec { name, unit, about, role, .. } = *spec;
            Some(Setting { name, value, unit, about, origin, overhead: role == Role::Overhead })
        };
        SPECS.iter().filter_map(describe).collect()
    }

    pub(crate) fn changes(&self) -> impl Iterator<Item = (String, Value)> {
        self.changed.iter().map(|(name, value)| (format!("host.{name}"), value.clone()))
    }

    pub(crate) fn resolved(&self, ideal: bool) -> Settings {
        self.resolved[usize::from(ideal)].clone()
    }

    fn hosts(&self) -> Hosts {
        BUILT_IN[self.base].1
    }

    fn checked(&self, name: &str, text: &str) -> Result<(&'static str, Value), String> {
        let Some(spec) = SPECS.iter().find(|spec| spec.name == name) else {
            let names: Vec<_> =
                self.settings().iter().map(|setting| format!("host.{}", setting.name)).collect();
            return Err(unknown("setting", &format!("host.{name}"), names.iter().map(String::as_str)));
        };
        let Some((default, _)) = spec.default_for(self.hosts()) else {
            let owners = BUILT_IN.iter().filter(|(_, hosts, _)| spec.default_for(*hosts).is_some());
            let owners = owners.map(|(name, ..)| *name).collect::<Vec<_>>().join(", ");
            return Err(format!(
                "{} has no setting `host.{name}`; these hosts have it: {owners}",
                self.base()
            ));
        };
        let value = default.parse_alike(text).and_then(|value| (spec.check)(&value).map(|()| value));
        value.map(|value| (spec.name, value)).map_err(|cause| format!("setting `host.{name}`: {cause}"))
    }
}

type Values = BTreeMap<&'static str, Value>;

fn resolve(hosts: Hosts, stored: &Values, changed: &Values) -> Result<Arc<[Settings; 2]>, Failure> {
    let settings = |ideal: bool| {
        Settings::read(SPECS.iter().map(|spec| {
            let zero = (ideal && spec.role == Role::Overhead).then_some(Value::Number(0.0));
            let given = changed.get(spec.name).cloned().or(zero).or_else(|| stored.get(spec.name).cloned());
            // A setting that this host lacks is never read, so any host's default serves.
            let default = || {
                spec.default_for(hosts).map_or_else(|| Value::guess(spec.defaults[0].1), |(value, _)| value)
            };
            given.unwrap_or_else(default)
        }))
        .map_err(Failure::input)
    };
    Ok(Arc::new([settings(false)?, settings(true)?]))
}
