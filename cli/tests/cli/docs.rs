//! The manual, the help and the editor definitions stay true.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use predicates::str::contains;

use crate::support::Sandbox;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn pages() -> Vec<PathBuf> {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root().join("README.md")])
        .collect()
}

fn page(name: &str) -> String {
    std::fs::read_to_string(root().join("docs").join(name)).unwrap()
}

fn printed(arguments: &str) -> String {
    String::from_utf8(Sandbox::new().loopsim(arguments).assert().success().get_output().stdout.clone())
        .unwrap()
}

/// Writes each block that follows `<!-- file: NAME -->`, and runs each `sh` block, in one folder.
fn follow(page: &Path, text: &str) -> Sandbox {
    let binary = Path::new(env!("CARGO_BIN_EXE_loopsim")).parent().unwrap();
    let path = format!("{}:{}", binary.display(), std::env::var("PATH").unwrap());
    let sandbox = Sandbox::new();
    for pair in text.split("```").collect::<Vec<_>>().chunks_exact(2) {
        let (language, code) = pair[1].split_once('\n').unwrap();
        if let Some(name) =
            pair[0].trim_end().strip_suffix(" -->").and_then(|before| before.rsplit_once("<!-- file: "))
        {
            sandbox.write(name.1, code);
        } else if language == "sh" {
            let mut shell = assert_cmd::Command::new("bash");
            shell.args(["-euo", "pipefail", "-c", code]).current_dir(sandbox.path("")).env("PATH", &path);
            shell.assert().append_context("page", page.display().to_string()).success();
        }
    }
    sandbox
}

/// It stands before a picture, and names the file of the page's examples that the picture is a copy of.
const DRAWN: &str = "<!-- drawn: ";

fn pages_with_figures(with: bool) -> impl Iterator<Item = (PathBuf, String)> {
    let read = pages().into_iter().map(|page| (page.clone(), std::fs::read_to_string(page).unwrap()));
    read.filter(move |(_, text)| text.contains(DRAWN) == with)
}

fn assert_is_current(figure: &Path, drawn: &Path) {
    if std::env::var("FIGURES").is_ok_and(|word| word == "update") {
        std::fs::copy(drawn, figure).unwrap();
    }
    assert!(
        std::fs::read(figure).unwrap() == std::fs::read(drawn).unwrap(),
        "{} has changed: renew it with FIGURES=update, and check what its page says of it",
        figure.display()
    );
}

#[test]
#[ignore = "needs GNU parallel"]
fn every_example_in_the_manual_runs() {
    pages_with_figures(false).for_each(|(page, text)| _ = follow(&page, &text));
}

#[test]
#[ignore = "runs whole studies"]
fn the_figures_of_the_manual_are_what_its_examples_draw() {
    for (page, text) in pages_with_figures(true) {
        let sandbox = follow(&page, &text);
        for (drawn, rest) in text.split(DRAWN).skip(1).map(|rest| rest.split_once(" -->").unwrap()) {
            let link = rest.split_once("](").unwrap().1.split_once(')').unwrap().0;
            assert_is_current(&page.with_file_name(link), &sandbox.path(drawn));
        }
    }
}

#[test]
fn the_figure_of_the_readme_is_what_its_first_command_draws() {
    let sandbox = Sandbox::new();
    sandbox.loopsim("run timer-drift").assert().success();
    assert_is_current(&root().join("out/readme/drift.svg"), &sandbox.path("out/timer-drift/drift.svg"));
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
            .filter(|link| !link.starts_with("http"))
        {
            assert!(page.parent().unwrap().join(link).exists(), "{}: {link}", page.display());
        }
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let help = printed("--help");
    let commands =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<_> = commands
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(names.len() > 12);
    for name in names.into_iter().filter(|name| *name != "help") {
        Sandbox::new()
            .loopsim(&format!("{name} --help"))
            .assert()
            .success()
            .stdout(contains(format!("  loopsim {name}")));
    }
    assert!(printed("completions bash").contains("--max-microtasks"));
}

#[test]
fn sim_d_ts_declares_exactly_what_sim_has() {
    let members = Sandbox::with("a.js", "console.log(Object.keys(sim).join('\\n'));")
        .json("run a.js --no-files")["lines"]
        .clone();
    let definitions = printed("definitions js");
    let declared = definitions
        .split_once("declare const sim")
        .unwrap()
        .1
        .lines()
        .filter_map(|line| line.strip_prefix("  "));
    let declared = declared
        .filter(|line| line.starts_with(char::is_alphabetic))
        .map(|line| line.split(['(', '<']).next().unwrap().to_owned());
    assert_eq!(declared.collect::<BTreeSet<_>>(), serde_json::from_value(members).unwrap());
}

#[test]
fn the_manual_names_every_rhai_function_and_every_limit() {
    let (definitions, manual) = (printed("definitions rhai"), page("rhai.md"));
    let functions: Vec<_> =
        definitions.lines().filter_map(|line| line.strip_prefix("fn ")?.split('(').next()).collect();
    assert!(functions.len() > 70);
    for name in functions {
        assert!(manual.contains(&format!("{name}(")), "docs/rhai.md lacks {name}");
    }
    for flag in printed("run --help").split_whitespace().filter(|word| word.starts_with("--max-")) {
        assert!(page("limits.md").contains(flag), "docs/limits.md lacks {flag}");
    }
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let run = |no_color| {
        let mut command = Sandbox::new().loopsim("run nothing");
        command
            .current_dir(root())
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output()
            .unwrap()
            .stderr
    };
    assert!(run("").contains(&0x1b) && !run("1").contains(&0x1b));
}
