//! `loopsim hosts`: the built-in hosts, and the settings of one.

use std::io::Write;

use loopsim_analysis::scenario::load_profile;
use loopsim_core::Profile;
use serde_json::json;

use crate::failure::{Status, Verdict};
use crate::terminal;

/// List the hosts, or show the settings of one with their units and origins
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  loopsim hosts\n  loopsim hosts node")]
pub struct Args {
    /// A built-in host, or a profile's .toml file
    host: Option<String>,
    /// Print one JSON document and nothing else
    #[arg(long)]
    json: bool,
}

pub fn execute(args: Args) -> Verdict {
    let profile = args.host.as_deref().map(load_profile).transpose()?;
    match (profile, args.json) {
        (None, true) => terminal::print_json(
            &Profile::built_in()
                .map(|(name, about)| json!({ "name": name, "description": about }))
                .collect::<Vec<_>>(),
        )?,
        (Some(profile), true) => terminal::print_json(
            &json!({ "host": profile.name(), "extends": profile.base(), "settings": profile.settings() }),
        )?,
        (profile, false) => {
            let mut out = terminal::stdout();
            writeln!(out, "{}", profile.as_ref().map_or_else(all_hosts, settings))?;
            out.flush()?;
        }
    }
    Ok(Status::Ran)
}

fn all_hosts() -> String {
    let mut table = terminal::table(["host", "what it is"]);
    table.add_rows(Profile::built_in().map(|(name, about)| [name, about]));
    table.add_row(["FILE.toml", "a profile that extends one of these; `loopsim calibrate` writes one"]);
    format!("{}\n\n`loopsim hosts HOST` shows the settings of one.", table.trim_fmt())
}

fn settings(profile: &Profile) -> String {
    let mut table = terminal::table(["setting", "value", "meaning", "origin"]);
    table.add_rows(profile.settings().into_iter().map(|setting| {
        let value = format!("{} {}{}", setting.value, setting.unit, if setting.overhead { " *" } else { "" });
        [format!("host.{}", setting.name), value, setting.about.to_owned(), setting.origin.to_owned()]
    }));
    let about = Profile::built_in()
        .find(|(name, _)| *name == profile.base())
        .map(|(_, about)| about)
        .unwrap_or_default();
    format!(
        "{}: {about}\n\n{}\n\nChange one with -p host.NAME=VALUE. * is an overhead, which --ideal makes zero.",
        profile.name(),
        table.trim_fmt()
    )
}
