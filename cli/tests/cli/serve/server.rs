//! A workbench that a test has started, and plain HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::support::Sandbox;

pub struct Server {
    child: Child,
    pub address: String,
    pub port: u16,
    pub token: String,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    /// `loopsim serve` with `arguments`, on a free port.
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Server {
        Server::of(Server::command(sandbox).args(shlex::split(arguments).unwrap()).arg("--no-open"))
    }

    pub fn command(sandbox: &Sandbox) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_loopsim"));
        command
            .current_dir(sandbox.path(""))
            .args(["serve", "--port", "0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        command
    }

    pub fn of(command: &mut Command) -> Server {
        let mut child = command.spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (port, token) =
            address.strip_prefix("http://127.0.0.1:").unwrap().split_once("/?token=").unwrap();
        Server { child, port: port.parse().unwrap(), token: token.to_owned(), address }
    }

    /// Sends `line`, such as `GET /`, with just these `headers`. In HTTP/1.0 an answer has no chunks.
    pub fn send(&self, line: &str, headers: &[&str], body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(300))).unwrap();
        let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
        let request = format!("{line} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    pub fn ask(&self, line: &str, headers: &[&str], body: &str) -> Answer {
        let mut bytes = Vec::new();
        self.send(line, headers, body).read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    pub fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}", self.port)
    }

    pub fn get(&self, path: &str, query: &str) -> Answer {
        self.ask(&format!("GET {path}?token={}&{query}", self.token), &[&self.host()], "")
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.ask(&format!("POST {path}?token={}", self.token), &[&self.host()], &body.to_string())
    }

    /// The processor time that it has taken, in ticks.
    #[cfg(target_os = "linux")]
    pub fn ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
        stat.split_whitespace().skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Answer {
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    /// The content of a job's last message of this `kind`.
    pub fn message(&self, kind: &str) -> Value {
        let mut messages =
            self.body.lines().rev().map(|line| serde_json::from_str::<(String, Value)>(line).unwrap());
        messages
            .find(|(own, _)| own == kind)
            .unwrap_or_else(|| panic!("no `{kind}` in {:.2000}", self.body))
            .1
    }
}
