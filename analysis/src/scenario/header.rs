//! A scenario's leading comment.

use std::collections::BTreeMap;

use loopsim_core::{Failure, Profile, Time, parse_duration};

#[derive(Debug, Default, PartialEq)]
pub(super) struct Header {
    pub description: String,
    pub hosts: Vec<String>,
    pub until: Option<Time>,
    pub units: BTreeMap<String, String>,
    /// The first line that would be a setting of the header, if it did not stand below code.
    pub stray_line: Option<u32>,
}

impl Header {
    /// The header reaches to the first code. A shebang and `'use strict'` are none.
    pub fn read(file: &str, source: &str) -> Result<Header, Failure> {
        let (mut header, mut rest, mut line) = (Header::default(), source, 1);
        loop {
            let ahead = rest.trim_start_matches(|letter: char| letter.is_whitespace() || letter == ';');
            let after = if ahead.starts_with("//") || ahead.starts_with("#!") {
                &ahead[ahead.find('\n').unwrap_or(ahead.len())..]
            } else if let Some((comment, after)) = ahead.strip_prefix("/*").and_then(|it| it.split_once("*/"))
            {
                // A licence may say "Host: ..." too, so here a bad setting is only prose.
                comment.lines().for_each(|text| _ = header.set(text.trim().trim_start_matches('*')));
                after
            } else if let Some(after) =
                ["'use strict'", "\"use strict\""].iter().find_map(|it| ahead.strip_prefix(it))
            {
                after
            } else {
                break;
            };
            line += rest[..rest.len() - after.len()].matches('\n').count() as u32;
            if let Some(comment) = line_comment(&ahead[..ahead.len() - after.len()]) {
                let is_setting =
                    header.set(comment).map_err(|cause| Failure::input(cause).at(file, Some(line)))?;
                if !is_setting && header.description.is_empty() {
                    header.description = comment.to_owned();
                }
            }
            rest = after;
        }
        let is_setting =
            |text| line_comment(text).is_some_and(|comment| Header::default().set(comment) == Ok(true));
        header.stray_line = rest.lines().position(is_setting).map(|index| line + index as u32);
        Ok(header)
    }

    /// False if `comment` is no setting.
    fn set(&mut self, comment: &str) -> Result<bool, String> {
        let (key, value) = comment.split_once(':').unwrap_or_default();
        match key.trim().to_lowercase().as_str() {
            "hosts" | "host" => {
                let names = value.split([' ', '\t', ',', ';']).filter(|name| !name.is_empty());
                let known =
                    |name: String| Profile::named(&name).map(|_| name).map_err(|failure| failure.message);
                self.hosts = names.map(str::to_lowercase).map(known).collect::<Result<_, _>>()?;
            }
            "until" => self.until = Some(parse_duration(value.trim())?),
            // Without any `=` it is prose, as in "Units: milliseconds".
            "units" | "unit" if value.contains('=') => {
                for item in value.split(',').map(str::trim).filter(|item| !item.is_empty()) {
                    let (name, unit) = item
                        .split_once('=')
                        .ok_or_else(|| format!("write the unit `{item}` as NAME=UNIT"))?;
                    self.units.insert(name.trim().to_owned(), unit.trim().to_owned());
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn line_comment(text: &str) -> Option<&str> {
    Some(text.trim().strip_prefix("//")?.trim_start_matches('/').trim())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_header_is_read_as_people_type_it() {
        let header = Header::read(
            "a.js",
            "#!/usr/bin/env node\r\n\r\n//HOSTS : Node, chromium\r\n// A test: it\r\n//  Until: 2 s\r\nx\n// until: 9",
        );
        let hosts = vec!["node".to_owned(), "chromium".to_owned()];
        let (description, until) = ("A test: it".into(), Some(Time::from_ms(2000.0)));
        assert_eq!(
            header,
            Ok(Header { description, hosts, until, stray_line: Some(7), ..Header::default() })
        );
    }

    #[test]
    fn a_header_may_follow_a_licence_or_use_strict() {
        for start in
            ["/* licence */\n", "/**\n * Host: example.com\n */ ", "'use strict';\n", "\"use strict\"\n/**/"]
        {
            let header = Header::read("a.js", &format!("{start}// hosts: node\nx")).unwrap();
            assert_eq!((header.hosts, header.stray_line), (vec!["node".to_owned()], None), "{start}");
        }
        assert_eq!(Header::read("a.js", "/*\n * hosts: node\n */").unwrap().hosts, ["node"]);
        assert_eq!(Header::read("a.js", "/*\n*/\n'use strict'\n// until: x").unwrap_err().line, Some(4));
    }

    #[test]
    fn units_add_up_over_several_lines() {
        let units = Header::read("a.js", "// units: rate = requests/s, a=ms\n// unit: b=%").unwrap().units;
        assert_eq!(units.values().collect::<Vec<_>>(), ["ms", "%", "requests/s"]);
        assert_eq!(Header::read("a.js", "// units: a=ms, b").unwrap_err().line, Some(1));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_bad_header_is_an_error_at_its_line(key in "hosts|until", value in "\\PC{0,12}|[-0-9e.]{1,6} ?(ms|s|h|µs)?") {
            match Header::read("a.js", &format!("// About\n// {key}: {value}")) {
                Ok(header) => prop_assert!(header.until.is_none_or(|until| until >= Time::ZERO)),
                Err(failure) => prop_assert_eq!(failure.line, Some(2)),
            }
        }
    }
}
