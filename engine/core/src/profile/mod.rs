//! A host: one of the built-in loops with a value for each of its settings.

mod file;
mod kinds;
mod table;

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub(crate) use kinds::{Count, Kind, Policy, Positive, Words};
pub(crate) use table::{ASSUMED, BuiltIn, MEASURED, Role, Spec, Table, Values, look_up, settings};
use table::{Sourced, Typed};

use crate::{Failure, Value, unknown};

/// A host and its settings. Cloning one is cheap.
///
/// ```
/// let mut node = loopsim_core::Profile::named("node").unwrap();
/// node.set("pool_size", "8").unwrap();
/// assert_eq!(node.name(), "node24");
/// ```
#[derive(Clone)]
pub struct Profile {
    name: Arc<str>,
    base: &'static BuiltIn,
    all_built_in: &'static [BuiltIn],
    /// What a profile file says.
    stored: Arc<BTreeMap<&'static str, Value>>,
    /// What [`Profile::set`] said, which even an ideal run keeps.
    changed: Arc<BTreeMap<&'static str, Value>>,
    /// The typed settings, as measured and as ideal.
    resolved: Arc<[Vec<Typed>; 2]>,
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

impl fmt::Debug for Profile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Profile { name, stored, changed, .. } = self;
        out.debug_struct("Profile")
            .field("name", name)
            .field("stored", stored)
            .field("changed", changed)
            .finish()
    }
}

impl BuiltIn {
    fn specs(&self) -> impl Iterator<Item = &'static Spec> {
        self.tables.iter().flat_map(|table| table.specs)
    }

    fn spec(&self, name: &str) -> Option<&'static Spec> {
        self.specs().find(|spec| spec.name == name)
    }

    fn default(&self, spec: &Spec) -> (Value, &'static str) {
        let (value, origin): Sourced =
            (self.value)(spec).or(spec.default).expect("a host gives each setting a value");
        (Value::guess(value), origin)
    }
}

impl Profile {
    pub(crate) fn among(
        all_built_in: &'static [BuiltIn],
        base: &'static BuiltIn,
    ) -> Result<Profile, Failure> {
        let (stored, changed, resolved) = Default::default();
        let mut profile = Profile { name: base.name.into(), base, all_built_in, stored, changed, resolved };
        profile.resolve().map(|()| profile)
    }

    /// The built-in host's name, or the profile's file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The built-in host that this profile extends, or is.
    pub fn base(&self) -> &'static str {
        self.base.name
    }

    /// Changes the setting `name`, such as `pool_size` or `priority.timer`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        let (name, value) = self.checked(name, value).map_err(Failure::input)?;
        Arc::make_mut(&mut self.changed).insert(name, value);
        self.resolve()
    }

    /// Gives settings new defaults, as a recording does. What a file or [`Profile::set`] says still wins.
    #[doc(hidden)]
    pub fn suggest(&mut self, defaults: &[(&str, String)]) -> Result<(), Failure> {
        for (name, value) in defaults {
            let (name, value) = self.checked(name, value).map_err(Failure::input)?;
            Arc::make_mut(&mut self.stored).entry(name).or_insert(value);
        }
        self.resolve()
    }

    /// Every setting that this host has.
    pub fn settings(&self) -> Vec<Setting> {
        let describe = |spec: &Spec| {
            let given = self.changed.get(spec.name).map(|value| (value.clone(), "set for this run"));
            let stored = self.stored.get(spec.name).map(|value| (value.clone(), "the profile's file"));
            let (value, origin) = given.or(stored).unwrap_or_else(|| self.base.default(spec));
            let Spec { name, unit, about, role, .. } = *spec;
            Setting { name, value, unit, about, origin, overhead: role == Role::Overhead }
        };
        self.base.specs().map(describe).collect()
    }

    /// The value of one setting, if this host has it and it is a number.
    #[doc(hidden)]
    pub fn number(&self, name: &str) -> Option<f64> {
        self.settings().into_iter().find(|setting| setting.name == name)?.value.as_number()
    }

    pub(crate) fn changes(&self) -> impl Iterator<Item = (String, Value)> {
        self.changed.iter().map(|(name, value)| (format!("host.{name}"), value.clone()))
    }

    /// The typed settings of one table, if this host has it.
    pub(crate) fn typed<T: Any>(&self, ideal: bool) -> Option<&T> {
        self.resolved[usize::from(ideal)].iter().find_map(|table| (&**table as &dyn Any).downcast_ref())
    }

    fn resolve(&mut self) -> Result<(), Failure> {
        let value = |spec: &Spec, ideal: bool| {
            let zero = (ideal && spec.role == Role::Overhead).then_some(Value::Number(0.0));
            let given =
                self.changed.get(spec.name).cloned().or(zero).or_else(|| self.stored.get(spec.name).cloned());
            given.unwrap_or_else(|| self.base.default(spec).0)
        };
        let tables = |ideal| {
            let read =
                |table: &Table| (table.read)(table.specs.iter().map(|spec| value(spec, ideal)).collect());
            self.base.tables.iter().map(read).collect::<Result<_, _>>().map_err(Failure::input)
        };
        self.resolved = Arc::new([tables(false)?, tables(true)?]);
        Ok(())
    }

    fn checked(&self, name: &str, text: &str) -> Result<(&'static str, Value), String> {
        let Some(spec) = self.base.spec(name) else { return Err(self.no_such_setting(name)) };
        let (default, _) = self.base.default(spec);
        let value = default.parse_alike(text).and_then(|value| (spec.check)(&value).map(|()| value));
        value.map(|value| (spec.name, value)).map_err(|cause| format!("setting `host.{name}`: {cause}"))
    }

    fn no_such_setting(&self, name: &str) -> String {
        let owners = self.all_built_in.iter().filter(|host| host.spec(name).is_some());
        let owners = owners.map(|host| host.name).collect::<Vec<_>>().join(", ");
        if !owners.is_empty() {
            return format!("{} has no setting `host.{name}`; these hosts have it: {owners}", self.base());
        }
        let names: Vec<_> = self.base.specs().map(|spec| format!("host.{}", spec.name)).collect();
        unknown("setting", &format!("host.{name}"), names.iter().map(String::as_str))
    }
}
