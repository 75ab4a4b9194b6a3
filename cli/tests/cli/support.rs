//! A scratch folder to run the binary in.

use std::path::PathBuf;

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, text: &str) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write(name, text);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    /// `loopsim` with these arguments, split as a shell would.
    pub fn loopsim(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_loopsim"));
        command.current_dir(self.0.path()).args(shlex::split(arguments).unwrap());
        command
    }

    /// The document of the same with `--json`, whatever its exit status.
    pub fn json(&self, arguments: &str) -> Value {
        let output = self.loopsim(arguments).arg("--json").output().unwrap();
        serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{arguments}: {}", String::from_utf8_lossy(&output.stderr)))
    }
}

pub fn assert_refused(name: &str, script: &str, flags: &str, status: i32, words: &[&str]) {
    let mut refusal =
        Sandbox::with(name, script).loopsim(&format!("run {name} --no-files {flags}")).assert().code(status);
    for word in words {
        refusal = refusal.stderr(contains(*word).and(contains("panicked").not()));
    }
}
