//! A headless Chromium, and the DevTools protocol over its pipe: JSON messages that each end in a zero byte.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use loopsim_core::Failure;
use serde_json::{Value, json};
use tempfile::TempDir;
use wait_timeout::ChildExt;

use super::job::trouble;

/// Automation tools add flags that switch the scheduler's features off; none of those is here.
const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // A fresh profile would otherwise ask the system's keyring, which may prompt or hang.
    "--use-mock-keychain",
    "--password-store=basic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
/// Chromium reads descriptor 3 and writes 4. It refuses to start as root with its sandbox on.
const LAUNCHER: &str =
    r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox; exec "$@" 3<&0 4>&1 0</dev/null 1>&2"#;
pub(super) const PATIENCE: Duration = Duration::from_secs(30);
const TIME_TO_CLOSE: Duration = Duration::from_secs(3);

pub(super) struct Browser {
    process: Child,
    pipe: ChildStdin,
    messages: Receiver<Value>,
    sent: u64,
    folder: TempDir,
}

impl Browser {
    pub fn launch(program: &Path) -> Result<Browser, Failure> {
        let failed = |error| trouble(&format!("cannot start {}", program.display()), error);
        let folder = tempfile::tempdir().map_err(failed)?;
        let mut process = Command::new("/bin/sh")
            .args(["-c", LAUNCHER, "sh"])
            .arg(program)
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::create(folder.path().join("log")).map_err(failed)?)
            .spawn()
            .map_err(failed)?;
        let (pipe, replies) = process
            .stdin
            .take()
            .zip(process.stdout.take())
            .ok_or_else(|| Failure::input("no pipe to Chromium"))?;
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let texts = BufReader::new(replies).split(0).map_while(Result::ok);
            texts.flat_map(|text| serde_json::from_slice(&text)).try_for_each(|message| sender.send(message))
        });
        Ok(Browser { process, pipe, messages, sent: 0, folder })
    }

    /// Sends a command to a page's session, or to the browser, and gives the `id` that its answer will have.
    pub fn send(&mut self, session: Option<&str>, method: &str, params: Value) -> Result<u64, Failure> {
        self.sent += 1;
        let mut command = json!({ "id": self.sent, "method": method, "params": params });
        session.into_iter().for_each(|session| command["sessionId"] = session.into());
        self.pipe.write_all(format!("{command}\0").as_bytes()).map_err(|_| self.gone())?;
        Ok(self.sent)
    }

    /// The next answer or event, if one comes in time.
    pub fn receive(&self, wait: Duration) -> Result<Option<Value>, Failure> {
        match self.messages.recv_timeout(wait) {
            Ok(message) => Ok(Some(message)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(self.gone()),
        }
    }

    /// Drops messages until one is `wanted`.
    pub fn wait_for(&self, what: &str, wanted: impl Fn(&Value) -> bool) -> Result<Value, Failure> {
        let began = Instant::now();
        while let Some(message) = self.receive(PATIENCE.saturating_sub(began.elapsed()))? {
            if wanted(&message) {
                return Ok(message);
            }
        }
        Err(Failure::input(format!("Chromium gave no answer to {what} in {} s", PATIENCE.as_secs())))
    }

    pub fn call(&mut self, session: Option<&str>, method: &str, params: Value) -> Result<Value, Failure> {
        let id = self.send(session, method, params)?;
        let mut answer = self.wait_for(method, |message| message["id"] == id)?;
        match answer["error"]["message"].as_str() {
            Some(cause) => Err(trouble(&format!("Chromium refused {method}"), cause)),
            None => Ok(answer["result"].take()),
        }
    }

    fn gone(&self) -> Failure {
        let log = fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        let last = log.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("it left no message");
        trouble("Chromium ended early, or this program is not Chromium", last)
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.send(None, "Browser.close", json!({}));
        if !matches!(self.process.wait_timeout(TIME_TO_CLOSE), Ok(Some(_))) {
            let _ = self.process.kill().and_then(|()| self.process.wait());
        }
    }
}
