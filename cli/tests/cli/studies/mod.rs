//! `sweep`, `merge`, `plot`, `find`, `tune` and `compare`.

mod charts;
mod compare;
mod find;
mod folders;
mod formats;
mod grids;
mod limits;
mod pages;
mod plot;
mod resume;
mod series;
mod shards;
mod slurm;
mod starvation;
mod sweep;
mod tune;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support::Sandbox;

/// `y` is `a * b`, plus noise that differs between replications and not between points.
const PRODUCT: &str = r#"
// hosts: node chromium
let a = param("a", 1.0);
let b = param("b", 2);
let noise = param("noise", 0.0);
let twice = param("twice", false);
if a == 13.0 { throw "unlucky"; }
let y = a * b + normal(0, 1) * noise;
record("y", if twice { 2 * y } else { y });
set_timeout(|| work(a), 5);
"#;

type Row = BTreeMap<String, String>;

/// An empty folder with `product.rhai` in it.
struct Study(Sandbox);

struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Study {
    fn new() -> Study {
        Study(Sandbox::with("product.rhai", PRODUCT.trim_start()))
    }

    fn with(self, file: &str, text: &str) -> Study {
        self.0.write(file, text);
        self
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path(file)
    }

    /// A line of shell, with `loopsim` on the path.
    fn command(&self, line: &str) -> Command {
        let program = PathBuf::from(env!("CARGO_BIN_EXE_loopsim"));
        let path = format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("bash");
        command.args(["-c", line]).env("PATH", path).current_dir(self.path("."));
        command
    }

    fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    fn exits(&self, status: i32, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(status), "{line}\n{}{}", ran.stdout, ran.stderr);
        ran
    }

    #[track_caller]
    fn json(&self, status: i32, line: &str) -> Value {
        serde_json::from_str(&self.exits(status, &format!("{line} --json")).stdout).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let ran = self.exits(2, line);
        assert!(ran.stderr.contains(cause), "{line}\n{}", ran.stderr);
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn rows(&self, file: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(file)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    fn column(&self, file: &str, name: &str) -> Vec<String> {
        self.rows(file).into_iter().map(|row| row[name].clone()).collect()
    }

    /// The files directly in `folder`, with their bytes.
    fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path(folder))
            .unwrap()
            .map(Result::unwrap)
            .filter(|entry| entry.path().is_file());
        entries
            .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
            .collect()
    }

    #[track_caller]
    fn assert_same_files(&self, a: &str, b: &str) {
        let (a, b) = (self.files(a), self.files(b));
        assert!(a.contains_key("runs.csv"));
        assert_eq!(a.keys().collect::<Vec<_>>(), b.keys().collect::<Vec<_>>());
        a.iter().for_each(|(name, bytes)| assert!(*bytes == b[name], "{name} differs"));
    }
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

fn counts(results: &Value) -> [u64; 3] {
    ["runs", "reused", "failed"].map(|count| results[count].as_u64().unwrap())
}
