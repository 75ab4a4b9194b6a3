//! Captures of real Node, which are ignored unless asked for. `NODE=/path/to/node` chooses another one.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use predicates::str::contains;
use serde_json::Value;

use crate::support::Sandbox;

fn node() -> String {
    std::env::var("NODE").unwrap_or("node".to_owned())
}

struct Service {
    sandbox: Sandbox,
    child: Child,
    port: u16,
    pid: u32,
}

impl Service {
    /// In `command`, `$CAPTURE` stands for the start of a capture to a.loopcap.
    fn start(command: &str) -> Service {
        let sandbox = Sandbox::with("a.cjs", include_str!("known-costs.cjs"));
        sandbox.write("package.json", &format!(r#"{{ "scripts": {{ "start": "{} a.mjs" }} }}"#, node()));
        sandbox.write("a.mjs", "import './a.cjs';");
        sandbox.write(
            "two.cjs",
            "const c = require('cluster'); c.isPrimary ? [c.fork(), c.fork()] : require('./a.cjs');",
        );
        let command = command.replace("$CAPTURE", "exec \"$LOOPSIM\" capture --after 0 --out a.loopcap");
        let mut shell = Command::new("bash");
        shell.args(["-c", &command]).env("LOOPSIM", env!("CARGO_BIN_EXE_loopsim")).env("NODE", node());
        let mut child =
            shell.current_dir(sandbox.path("")).process_group(0).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        let line = lines.next().unwrap().unwrap();
        if command.contains("two.cjs") && lines.next().is_none() {
            panic!("the second worker did not start");
        }
        let (port, pid) = line.split_once(' ').unwrap();
        Service { sandbox, port: port.parse().unwrap(), pid: pid.parse().unwrap(), child }
    }

    fn get(&self, path: &str) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let request = format!(
            "GET {path} HTTP/1.1\r\nHost: secret-host\r\nCookie: secret\r\nConnection: close\r\n\r\n"
        );
        stream.write_all(request.as_bytes()).unwrap();
        _ = stream.read_to_end(&mut Vec::new());
    }

    fn get_many(&self, count: usize) {
        (0..count).for_each(|id| self.get(&format!("/users/{id}?token=secret")));
    }

    fn signal(&self, name: &str, target: i64) {
        Command::new("bash").args(["-c", &format!("kill -{name} -- {target}")]).output().unwrap();
    }

    fn wait_until_written(&self, text: &str) {
        while !std::fs::read_to_string(self.sandbox.path("a.loopcap"))
            .is_ok_and(|written| written.contains(text))
        {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }

    /// The exit status, and what the capture holds.
    fn end(&mut self) -> (Option<i32>, Value) {
        (self.child.wait().unwrap().code(), self.sandbox.json("list a.loopcap"))
    }

    fn exit(&mut self) -> Value {
        self.get("/exit");
        self.end().1
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.signal("KILL", -i64::from(self.child.id()));
        self.child.wait().unwrap();
    }
}

fn entry<'a>(list: &'a Value, label: &str) -> &'a Value {
    let mut all = ["routes", "background"].iter().flat_map(|part| list[part].as_array().unwrap());
    all.find(|one| one["label"] == label).unwrap_or_else(|| panic!("no {label} in {list:#}"))
}

#[test]
#[ignore = "needs Node"]
fn a_capture_has_the_costs_the_timer_and_the_limiter_that_the_program_was_built_with() {
    let mut service = Service::start("SECRET=secret $CAPTURE -- $NODE a.cjs");
    std::thread::scope(|scope| {
        (0..6).for_each(|_| _ = scope.spawn(|| (0..5).for_each(|_| service.get("/query"))))
    });
    for _ in 0..20 {
        service.get_many(3);
        service.get("/report");
    }
    let list = service.exit();
    // Node's own HTTP work comes on top, so the routes are told apart by their difference.
    let cost = |label| entry(&list, label)["loop_ms"].as_f64().unwrap();
    assert!(
        cost("GET /users/:id") > 2.5 && (3.5..7.0).contains(&(cost("GET /report") - cost("GET /users/:id"))),
        "{list:#}"
    );
    assert!((4.5..6.5).contains(&cost("tidy")), "{list:#}");
    assert_eq!(entry(&list, "GET /users/:id")["count"], 60);
    assert_eq!(
        [&list["params"]["period[tidy]"], &list["params"]["limit[GET /query]"]].map(Value::as_f64),
        [Some(100.0), Some(2.0)]
    );
    assert!(!std::fs::read_to_string(service.sandbox.path("a.loopcap")).unwrap().contains("secret"));
}

#[test]
#[ignore = "needs Node"]
fn clients_that_wait_for_their_answers_are_noticed() {
    let mut service = Service::start("$CAPTURE -- $NODE a.cjs");
    let client = || {
        let mut stream = TcpStream::connect(("127.0.0.1", service.port)).unwrap();
        for _ in 0..12 {
            stream.write_all(b"GET /query HTTP/1.1\r\nHost: a\r\n\r\n").unwrap();
            // Only the body has this letter.
            BufReader::new(&stream).skip_until(b'!').unwrap();
        }
    };
    std::thread::scope(|scope| (0..8).for_each(|_| _ = scope.spawn(client)));
    assert_eq!(service.exit()["params"]["clients"], 8);
    service.sandbox.loopsim("run a.loopcap --no-files").assert().success().stderr(contains("hides the tail"));
}

#[test]
#[ignore = "needs Node"]
fn however_the_program_ends_its_status_passes_through_and_the_capture_opens() {
    type Ending = fn(&Service);
    let endings: [(Ending, i32); 5] = [
        (|service| service.get("/exit"), 7),
        (|service| service.get("/crash"), 1),
        (|service| service.signal("INT", -i64::from(service.child.id())), 130),
        (|service| service.signal("TERM", service.child.id().into()), 143),
        (|service| service.signal("KILL", service.pid.into()), 137),
    ];
    for (ending, expected) in endings {
        let mut service = Service::start("$CAPTURE -- $NODE a.cjs");
        service.get_many(10);
        service.get("/report");
        service.wait_until_written("GET /report");
        ending(&service);
        let (status, list) = service.end();
        assert_eq!((status, &entry(&list, "GET /users/:id")["count"]), (Some(expected), &10.into()));
    }
}

#[test]
#[ignore = "needs Node"]
fn npm_and_an_es_module_are_one_process_and_a_cluster_is_two() {
    for (command, instances) in [("npm start --silent", 1.0), ("$NODE two.cjs", 2.0)] {
        let mut service = Service::start(&format!("$CAPTURE -- {command}"));
        service.get_many(100);
        service.get("/report");
        service.wait_until_written("GET /report");
        service.signal("INT", -i64::from(service.child.id()));
        assert_eq!(service.end().1["params"]["instances"].as_f64(), Some(instances), "{command}");
    }
}

#[test]
#[ignore = "needs Node"]
fn the_recorder_alone_is_started_and_stopped_by_a_signal() {
    let mut service = Service::start(
        "\"$LOOPSIM\" capture --print-recorder > r.cjs; LOOPSIM_CAPTURE_FILE=a.loopcap exec $NODE --require ./r.cjs a.cjs",
    );
    service.get("/poll");
    service.get_many(30);
    service.signal("USR2", service.pid.into());
    service.wait_until_written("tidy");
    service.get_many(150);
    service.signal("USR2", service.pid.into());
    service.wait_until_written("stopped");
    service.get_many(5);
    let list = service.exit();
    assert_eq!(
        [&entry(&list, "GET /users/:id")["count"], &list["params"]["period[tidy]"]],
        [150, 100],
        "{list:#}"
    );
}

#[test]
#[ignore = "needs Node"]
fn a_capture_that_cannot_be_written_leaves_the_program_running() {
    let mut service = Service::start(
        "\"$LOOPSIM\" capture --print-recorder > r.cjs
         LOOPSIM_CAPTURE_FILE=/dev/full LOOPSIM_CAPTURE_FROM=1 exec $NODE --require ./r.cjs a.cjs",
    );
    // These take longer than the recorder waits before it first writes.
    service.get_many(120);
    service.get("/exit");
    assert_eq!(service.child.wait().unwrap().code(), Some(7));
}

#[test]
#[ignore = "needs Node"]
fn a_program_without_http_is_background_work_and_a_full_file_stops_only_the_recording() {
    let script =
        "let left = 100000; (function pump() { left-- ? setImmediate(pump) : console.log('done'); })();";
    let sandbox = Sandbox::with("job.js", script);
    let capture = sandbox.loopsim(&format!("capture --max-capture-mb 1 -- {} job.js", node())).assert();
    capture.success().stdout("done\n").stderr(contains("--max-capture-mb"));
    assert!(sandbox.path("out/job.loopcap").metadata().unwrap().len() < 1_100_000);
    let run = sandbox.json("run out/job.loopcap --no-files");
    assert!(run["capacity"].is_null() && run["metrics"]["loop.lag"].is_object(), "{run:#}");
}

#[test]
#[ignore = "needs Node"]
fn when_the_time_is_up_a_program_behind_a_shell_ends_too() {
    let sandbox = Sandbox::with("job.js", "setInterval(() => {}, 50);");
    // The output is read to its end, which a program that lived on would never allow.
    sandbox.loopsim(&format!("capture --for 3s -- sh -c '{} job.js; true'", node())).assert().success();
}

#[test]
fn a_command_that_records_nothing_keeps_its_status_and_the_earlier_capture() {
    let sandbox = Sandbox::with("a.loopcap", "earlier");
    let capture = sandbox.loopsim("capture --out a.loopcap -- sh -c 'echo hello; exit 3'").assert();
    capture.code(3).stdout("hello\n").stderr(contains("nothing was recorded"));
    sandbox
        .loopsim("capture --out a.loopcap -- ./absent")
        .assert()
        .code(2)
        .stderr(contains("cannot run ./absent"));
    assert_eq!(std::fs::read_to_string(sandbox.path("a.loopcap")).unwrap(), "earlier");
}
