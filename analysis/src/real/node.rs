//! Runs a scenario as the main module of a real Node.

use std::fs;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use loopsim_core::Failure;
use wait_timeout::ChildExt;

use super::job::{Job, check_interrupt, duration, trouble};
use super::kind::Kind;
use super::prelude::Prelude;
use super::report::{Ending, RealRun};
use super::server::Server;
use crate::recording::NodeVersion;

const OLDEST_MAJOR: u32 = 18;
/// How long after the horizon a process may take to end by itself, start-up included.
const GRACE: Duration = Duration::from_secs(2);
const LOOK_EVERY: Duration = Duration::from_millis(200);
const COMPLAINT_LINES: usize = 12;

pub(super) struct Node {
    program: PathBuf,
    pub numbers: NodeVersion,
    pub version: String,
}

impl Node {
    pub fn inspect(program: PathBuf) -> Result<Node, Failure> {
        let name = program.display();
        let answer = Command::new(&program)
            .args(["-p", "`${process.version}, libuv ${process.versions.uv}`"])
            .stdin(Stdio::null())
            .output()
            .map_err(|error| trouble(&format!("cannot start {name}"), error))?;
        let version = String::from_utf8_lossy(&answer.stdout).trim().to_owned();
        let (node, libuv) =
            version.strip_prefix('v').and_then(|rest| rest.split_once(", libuv ")).unwrap_or_default();
        let numbers = NodeVersion::new(node, libuv);
        match numbers.major {
            0 => Err(Failure::input(format!("{name} does not answer as Node does"))),
            OLDEST_MAJOR.. => Ok(Node { program, numbers, version: format!("Node {version}") }),
            major => Err(Failure::input(format!("{name} is Node {major}. {}", Kind::Node.advice()))),
        }
    }

    pub fn run(&self, job: Job, server: &Server) -> Result<RealRun, Failure> {
        let failed = |error: io::Error| trouble(&format!("cannot run {}", self.program.display()), error);
        let scratch = tempfile::tempdir().map_err(failed)?;
        let (prelude_file, report_file) = (scratch.path().join("prelude.cjs"), scratch.path().join("report"));
        let prelude =
            Prelude::new(Kind::Node, job, &server.base()).with("reportFile", report_file.to_string_lossy());
        fs::write(&prelude_file, prelude.source()).map_err(failed)?;
        let pool_size = job.config.profile.number("pool_size");
        let mut child = Command::new(&self.program)
            .arg("--require")
            .args([prelude_file, std::path::absolute(job.scenario.file()).map_err(failed)?])
            .envs(pool_size.map(|size| ("UV_THREADPOOL_SIZE", size.to_string())))
            .env_remove("FORCE_COLOR")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(failed)?;
        let most = job.config.limits.output_mb.saturating_mul(1 << 20);
        let (stdout, stderr) = (gather(child.stdout.take(), most), gather(child.stderr.take(), most));
        let exit = wait(&mut child, job).map_err(failed)?;
        check_interrupt(job.config)?;

        let mut run = RealRun::default();
        let entries = fs::read_to_string(report_file).unwrap_or_default();
        entries.lines().flat_map(serde_json::from_str).for_each(|entry| run.take(&entry));
        // A process that the script started may hold the pipes open for ever.
        let [lines, complaint] = [stdout, stderr].map(|text| text.recv_timeout(GRACE).unwrap_or_default());
        run.output.lines = lines;
        run.complaint = complaint[..complaint.len().min(COMPLAINT_LINES)].join("\n").trim().to_owned();
        match exit {
            Some(code) => run.output.exit = code,
            None => run.ending = Ending::Killed,
        }
        Ok(run)
    }
}

/// The lines in the first `most` bytes of a pipe, once it closes.
fn gather(pipe: Option<impl Read + Send + 'static>, most: u64) -> Receiver<Vec<String>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut pipe, mut bytes) = (pipe?, Vec::new());
        pipe.by_ref().take(most).read_to_end(&mut bytes).ok()?;
        io::copy(&mut pipe, &mut io::sink()).ok()?;
        sender.send(String::from_utf8_lossy(&bytes).split_terminator('\n').map(str::to_owned).collect()).ok()
    });
    receiver
}

/// The exit code, or `None` if the process had to be killed.
fn wait(child: &mut Child, job: Job) -> io::Result<Option<i32>> {
    const KILLED_BY_A_SIGNAL: i32 = 128;
    let (began, patience) = (Instant::now(), duration(job.config.until) + GRACE);
    while began.elapsed() < patience && check_interrupt(job.config).is_ok() {
        if let Some(status) = child.wait_timeout(LOOK_EVERY)? {
            return Ok(Some(status.code().unwrap_or(KILLED_BY_A_SIGNAL)));
        }
    }
    child.kill()?;
    child.wait().map(|_| None)
}
