//! Profiles as TOML files.

use std::fmt::Write;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Profile;
use crate::Failure;

/// The newest format; every older one must stay readable.
const FORMAT: u32 = 1;

/// A dotted key, its value as text, and the offset of the key.
type Entry = (String, String, usize);

fn flatten(table: &DeTable, prefix: &str, text: &str, entries: &mut Vec<Entry>) {
    for (key, value) in table {
        let name = format!("{prefix}{}", key.get_ref().trim().to_lowercase());
        match value.get_ref() {
            DeValue::Table(inner) => flatten(inner, &format!("{name}."), text, entries),
            DeValue::String(word) => entries.push((name, word.to_string(), key.span().start)),
            _ => entries.push((name, literal(value, text), key.span().start)),
        }
    }
}

fn literal(value: &Spanned<DeValue>, text: &str) -> String {
    text.get(value.span()).unwrap_or_default().replace('_', "")
}

impl Profile {
    /// `named` gives the built-in host that the file extends.
    pub(crate) fn read(
        file: &str,
        text: &str,
        named: fn(&str) -> Result<Profile, Failure>,
    ) -> Result<Profile, Failure> {
        let fail = |message: String, offset: Option<usize>| {
            let line =
                offset.map(|end| text.bytes().take(end).filter(|byte| *byte == b'\n').count() as u32 + 1);
            Failure::input(message).at(file, line)
        };
        let table = DeTable::parse(text)
            .map_err(|error| fail(error.message().into(), error.span().map(|at| at.start)))?;
        let mut entries = Vec::new();
        flatten(table.get_ref(), "", text, &mut entries);
        let mut take =
            |key: &str| entries.iter().position(|(name, ..)| name == key).map(|at| entries.remove(at));

        if let Some((_, format, at)) =
            take("format").filter(|(_, format, _)| !matches!(format.parse(), Ok(1..=FORMAT)))
        {
            return Err(fail(
                format!("this loopsim reads profile format {FORMAT}, not {format}; upgrade it"),
                Some(at),
            ));
        }
        let missing = || fail("a profile must name its host, as in `extends = \"node\"`".into(), None);
        let (_, base, at) = take("extends").ok_or_else(missing)?;
        take("description");
        let mut profile = named(&base).map_err(|failure| fail(failure.message, Some(at)))?;
        for (key, value, at) in entries {
            let name =
                ["settings.", "host."].iter().find_map(|table| key.strip_prefix(table)).unwrap_or(&key);
            let (name, value) = profile.checked(name, &value).map_err(|message| fail(message, Some(at)))?;
            Arc::make_mut(&mut profile.stored).insert(name, value);
        }
        profile.name = file.into();
        profile.resolve().map(|()| profile)
    }

    /// The text of a profile file with the settings that differ from the built-in host's.
    pub fn to_toml(&self, description: &str) -> String {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let (base, description) = (quoted(self.base()), quoted(description));
        let mut text =
            format!("format = {FORMAT}\nextends = {base}\ndescription = {description}\n\n[settings]\n");
        let is_own = |name: &str| self.changed.contains_key(name) || self.stored.contains_key(name);
        for setting in self.settings().into_iter().filter(|setting| is_own(setting.name)) {
            let value = match &setting.value {
                crate::Value::Text(word) => quoted(word),
                other => other.to_string(),
            };
            let _ = writeln!(text, "{} = {value} # {}", setting.name, setting.about);
        }
        text
    }
}
