//! How a part of the engine declares its settings, and how a host gives them values.

use std::any::Any;
use std::panic::RefUnwindSafe;

use crate::Value;

pub(crate) const MEASURED: &str = "measured on two Linux cores";
pub(crate) const ASSUMED: &str = "assumed; set it for your case";

/// `--ideal` makes an overhead zero and leaves a rule alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Rule,
    Overhead,
}

/// A value as text, and where it comes from.
pub(crate) type Sourced = (&'static str, &'static str);

pub(crate) struct Spec {
    pub name: &'static str,
    pub unit: &'static str,
    pub about: &'static str,
    pub role: Role,
    pub check: fn(&Value) -> Result<(), String>,
    /// For a host that gives no value of its own.
    pub default: Option<Sourced>,
}

/// A struct that `settings!` has made.
pub(crate) type Typed = Box<dyn Any + Send + Sync + RefUnwindSafe>;

pub(crate) struct Table {
    pub specs: &'static [Spec],
    /// From one checked value for each of `specs`.
    pub read: fn(Vec<Value>) -> Result<Typed, String>,
}

/// A host that needs no file.
pub(crate) struct BuiltIn {
    pub name: &'static str,
    pub about: &'static str,
    pub tables: &'static [Table],
    pub value: fn(&Spec) -> Option<Sourced>,
}

/// Names of settings, each with a value and its origin.
pub(crate) type Values = &'static [(&'static str, &'static str, &'static str)];

/// The value in the first of `layers` that has one.
pub(crate) fn look_up(spec: &Spec, layers: &[Values]) -> Option<Sourced> {
    let found = layers.iter().copied().flatten().find(|(name, ..)| *name == spec.name);
    found.map(|(_, value, origin)| (*value, *origin))
}

/// Declares `Settings`, with a typed field for each entry, and `Settings::TABLE`.
macro_rules! settings {
    ($($role:ident $field:ident: $kind:ty = $name:literal $unit:literal $about:literal $(($value:literal, $origin:expr))?;)*) => {
        #[derive(Clone)]
        pub(crate) struct Settings { $(pub $field: $kind,)* }

        impl Settings {
            pub const TABLE: $crate::profile::Table = $crate::profile::Table {
                specs: &[$($crate::profile::Spec {
                    name: $name, unit: $unit, about: $about, role: $crate::profile::Role::$role,
                    check: |value| <$kind as $crate::profile::Kind>::read(value).map(drop),
                    default: [$(($value, $origin))?].first().copied(),
                },)*],
                read: |values| {
                    let mut values = values.iter();
                    Ok(Box::new(Settings { $($field: $crate::profile::Kind::read(values.next().ok_or($name)?)?,)* }))
                },
            };
        }
    };
}
pub(crate) use settings;
