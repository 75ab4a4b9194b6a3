//! A scenario's leading comment.

use loopsim_core::{Failure, Profile, Time, parse_duration};

#[derive(Debug, Default, PartialEq)]
pub(super) struct Header {
    pub description: String,
    pub hosts: Vec<String>,
    pub until: Option<Time>,
}

impl Header {
    pub fn read(file: &str, source: &str) -> Result<Header, Failure> {
        let mut header = Header::default();
        let lines = source
            .lines()
            .map(str::trim)
            .zip(1..)
            .filter(|(line, _)| !line.is_empty() && !line.starts_with("#!"));
        for (comment, line) in lines
            .map_while(|(text, line)| Some((text.strip_prefix("//")?.trim_start_matches('/').trim(), line)))
        {
            let (key, value) = comment.split_once(':').unwrap_or_default();
            let fail = |message: String| Failure::input(message).at(file, Some(line));
            match key.trim().to_lowercase().as_str() {
                "hosts" | "host" => {
                    header.hosts = value
                        .split([' ', '\t', ',', ';'])
                        .filter(|name| !name.is_empty())
                        .map(str::to_lowercase)
                        .collect();
                    header.hosts.iter().try_for_each(|name| {
                        Profile::named(name).map(drop).map_err(|failure| fail(failure.message))
                    })?;
                }
                "until" => header.until = Some(parse_duration(value.trim()).map_err(fail)?),
                _ if header.description.is_empty() => header.description = comment.to_owned(),
                _ => {}
            }
        }
        Ok(header)
    }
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
        assert_eq!(
            header,
            Ok(Header { description: "A test: it".into(), hosts, until: Some(Time::from_ms(2000.0)) })
        );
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
