//! A Rhai definition file for editors, made from the table of scenario functions.

use std::fmt::Write;

use crate::api;

pub fn definitions() -> String {
    let mut text =
        "//! The functions of a loopsim scenario. Times are in milliseconds.\n\nmodule static;\n".to_owned();
    for signature in api::signatures() {
        let names: Vec<_> = signature
            .parameters
            .split(", ")
            .map(|name| format!("{}: ?", name.trim_end_matches('?')))
            .collect();
        for count in signature.least..=signature.most {
            let _ = writeln!(
                text,
                "\n/// {}{}\nfn {}({}) -> ?;",
                signature.place(),
                signature.about,
                signature.name,
                names[..count].join(", ")
            );
        }
    }
    text
}
