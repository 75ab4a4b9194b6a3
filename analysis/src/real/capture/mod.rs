//! Runs a command so that each Node process which it starts loads the recorder.

mod signals;

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::{Duration, SystemTime};

use loopsim_core::{Failure, Time};

use super::job::duration;
use crate::recording::{CAPTURE_EXTENSION, is_capture};

/// It also works alone, under `node --require`.
pub const RECORDER: &str = include_str!("recorder.cjs");

/// Node's timers can fire this much early.
const TIMER_SLACK: Duration = Duration::from_millis(20);

pub struct Capture {
    pub command: Vec<OsString>,
    pub file: PathBuf,
    pub after: Option<Time>,
    pub length: Option<Time>,
    pub max_mb: u64,
}

pub struct Ended {
    /// As a shell gives it; 0 if the capture's length was up.
    pub status: i32,
    /// If not, an earlier capture of that name is still there.
    pub has_recorded: bool,
}

/// In `out`, by the name of the command's script, or else of the current folder.
pub fn default_file(command: &[OsString]) -> PathBuf {
    const SCRIPTS: [&str; 6] = ["js", "cjs", "mjs", "ts", "cts", "mts"];
    let is_script =
        |word: &&Path| word.extension().is_some_and(|own| SCRIPTS.iter().any(|known| own == *known));
    let script = command
        .iter()
        .map(Path::new)
        .filter(|word| !word.to_string_lossy().starts_with('-'))
        .rfind(is_script);
    let folder = std::env::current_dir().unwrap_or_default();
    let name = script.and_then(Path::file_stem).or(folder.file_name()).unwrap_or("capture".as_ref());
    Path::new("out").join(name).with_added_extension(CAPTURE_EXTENSION)
}

impl Capture {
    /// `started` is called once the program runs.
    pub fn run(&self, started: impl FnOnce()) -> Result<Ended, Failure> {
        let refuse = |cause: String| Failure::input(cause).at(&self.file.to_string_lossy(), None);
        let cannot = |error: std::io::Error| refuse(format!("cannot write this file: {error}"));
        if !is_capture(&self.file) {
            return Err(refuse(format!("a capture's name must end in .{CAPTURE_EXTENSION}")));
        }
        let file = std::path::absolute(&self.file).map_err(cannot)?;
        // It stays, because a process that outlives the command could not start others without it.
        let recorder = file.with_file_name(".loopsim-recorder.cjs");
        file.parent().map_or(Ok(()), fs::create_dir_all).map_err(cannot)?;
        if fs::read(&recorder).ok().as_deref() != Some(RECORDER.as_bytes()) {
            fs::write(&recorder, RECORDER).map_err(cannot)?;
        }
        let claim = || {
            let claimed = File::options().append(true).create(true).open(&file).map_err(cannot)?;
            claimed.try_lock().map_err(|_| {
                refuse("another capture is writing this file; choose another with --out".to_owned())
            })?;
            Ok::<_, Failure>(claimed)
        };
        let (earlier, set_aside) = (claim()?, file.with_added_extension("old"));
        fs::rename(&file, &set_aside).map_err(cannot)?;
        let own = claim()?;
        let status = self.run_program(&recorder, &file, started);
        let has_recorded = own.metadata().is_ok_and(|written| written.len() > 0);
        if has_recorded { fs::remove_file(set_aside) } else { fs::rename(set_aside, &file) }
            .map_err(cannot)?;
        if !has_recorded && earlier.metadata().is_ok_and(|before| before.len() == 0) {
            fs::remove_file(&file).map_err(cannot)?;
        }
        Ok(Ended { status: status?, has_recorded })
    }

    fn run_program(&self, recorder: &Path, file: &Path, started: impl FnOnce()) -> Result<i32, Failure> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64;
        let (after, end) = (
            self.after.unwrap_or_default(),
            self.length.map(|length| length + self.after.unwrap_or_default()),
        );
        let quoted = recorder.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
        let mut options = OsString::from(format!("--require \"{quoted}\" "));
        options.extend(std::env::var_os("NODE_OPTIONS"));
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .env("NODE_OPTIONS", options)
            .env("LOOPSIM_CAPTURE_FILE", file)
            .env("LOOPSIM_CAPTURE_MAX_MB", self.max_mb.to_string())
            .env("LOOPSIM_CAPTURE_FROM", (now + after.ms()).to_string())
            .envs(end.map(|end| ("LOOPSIM_CAPTURE_UNTIL", (now + end.ms()).to_string())))
            .envs(self.after.map(|_| ("LOOPSIM_CAPTURE_AFTER", "1")));
        let status = signals::supervise(
            command,
            end.map(|end| {
                SystemTime::UNIX_EPOCH + Duration::from_millis(now as u64) + duration(end) - TIMER_SLACK
            }),
            started,
        );
        let status = status
            .map_err(|error| Failure::input(format!("cannot run {}: {error}", self.command[0].display())))?;
        Ok(status.map_or(0, code_of))
    }
}

fn code_of(status: ExitStatus) -> i32 {
    status.code().unwrap_or_else(|| 128 + signals::killed_by(status))
}
