//! Runs a scenario on a page of a real Chromium, and plays its user.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use loopsim_core::Failure;
use serde::Deserialize;
use serde_json::{Value, json};

use super::devtools::{Browser, PATIENCE};
use super::job::{Job, check_interrupt, duration, trouble};
use super::kind::Kind;
use super::prelude::Prelude;
use super::report::{Ending, RealRun};
use super::server::Server;

/// The browser's own start-up work would disturb the first run.
const SETTLING: Duration = Duration::from_secs(3);
/// How long the page is primed before the script starts, at most.
const PRIMING: Duration = Duration::from_millis(300);
/// A page that has reported nothing for this long after its expected end is done.
const QUIET: Duration = Duration::from_millis(100);
/// How long after the horizon a blocked page is interrupted.
const GRACE: Duration = Duration::from_millis(500);
const LOOK_EVERY: Duration = Duration::from_millis(200);

/// What the page's prelude asks of the driver.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Request {
    /// `at` is in milliseconds since 1970.
    Input {
        r#type: String,
        at: f64,
    },
    Visible {
        visible: bool,
    },
    End,
}

#[derive(Default)]
struct Tab {
    target: Value,
    session: String,
    /// Input that the script has ordered, the last one first.
    inputs: Vec<(SystemTime, String)>,
    moves: u32,
    has_ended: bool,
    /// Whether it cannot serve another run: it may be busy, or hidden.
    is_spent: bool,
}

pub(super) struct Chromium {
    browser: Browser,
    tab: Tab,
    runs: u64,
    pub version: String,
}

impl Chromium {
    pub fn launch(program: &Path) -> Result<Chromium, Failure> {
        let mut browser = Browser::launch(program)?;
        let about = browser.call(None, "Browser.getVersion", json!({}))?;
        let version = about["product"].as_str().unwrap_or("Chromium").replace('/', " ");
        let mut chromium = Chromium { browser, tab: Tab::default(), runs: 0, version };
        chromium.open_tab()?;
        std::thread::sleep(SETTLING);
        Ok(chromium)
    }

    fn open_tab(&mut self) -> Result<(), Failure> {
        let page = json!({ "url": "about:blank", "newWindow": true });
        let target = self.browser.call(None, "Target.createTarget", page)?["targetId"].take();
        let attached = self.browser.call(
            None,
            "Target.attachToTarget",
            json!({ "targetId": target, "flatten": true }),
        )?;
        let session = attached["sessionId"].as_str().unwrap_or_default().to_owned();
        let old = std::mem::replace(&mut self.tab, Tab { target, session, ..Tab::default() });
        if !old.target.is_null() {
            self.browser.call(None, "Target.closeTarget", json!({ "targetId": old.target }))?;
        }
        self.call("Page.enable", json!({}))?;
        self.call("Runtime.enable", json!({}))?;
        self.call("Runtime.addBinding", json!({ "name": "loopsimDriver" })).map(drop)
    }

    fn send(&mut self, method: &str, params: Value) -> Result<u64, Failure> {
        self.browser.send(Some(&self.tab.session), method, params)
    }

    fn call(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        self.browser.call(Some(&self.tab.session), method, params)
    }

    pub fn run(&mut self, job: Job, server: &Server) -> Result<RealRun, Failure> {
        self.load_page(job, server)?;
        let file = Path::new(job.scenario.file()).file_name().unwrap_or_default().to_string_lossy();
        let address = percent_encoding::utf8_percent_encode(&file, percent_encoding::NON_ALPHANUMERIC);
        let address = json!(address.to_string().replace("%2E", "."));
        let start = format!("loopsimPage.start({address}, {})", json!(job.scenario.source()));
        self.send("Runtime.evaluate", json!({ "expression": start }))?;

        let began = Instant::now() + PRIMING;
        let horizon = began + duration(job.config.until);
        self.attend((began + duration(job.expected)).min(horizon), None, job)?;
        let mut entries = self.collect(horizon, job)?;
        let mut is_quiet = false;
        while !is_quiet && !self.tab.has_ended && Instant::now() < horizon {
            self.attend(Instant::now() + QUIET, None, job)?;
            let earlier = std::mem::replace(&mut entries, self.collect(horizon, job)?);
            is_quiet = earlier.len() == entries.len() && self.tab.inputs.is_empty();
        }
        let mut run = RealRun::default();
        if !is_quiet && !self.tab.has_ended {
            run.ending = Ending::Horizon;
        }
        self.tab.is_spent |= !is_quiet;
        entries.iter().for_each(|entry| run.take(entry));
        Ok(run)
    }

    fn load_page(&mut self, job: Job, server: &Server) -> Result<(), Failure> {
        if self.tab.is_spent {
            self.open_tab()?;
        }
        self.runs += 1;
        let prelude = Prelude::new(Kind::Chromium, job, &server.base())
            .with("channel", format!("loopsim {}", self.runs));
        let file = std::path::absolute(job.scenario.file());
        let folder = file.and_then(|file| file.with_file_name("").canonicalize());
        server.serve(folder.map_err(|error| trouble(job.scenario.file(), error))?, prelude.clone());
        self.send("Page.navigate", json!({ "url": server.base() }))?;
        self.browser.wait_for("loading the page", |message| message["method"] == "Page.frameNavigated")?;
        self.browser.wait_for("loading the page", |message| message["method"] == "Page.loadEventFired")?;
        let answer = self.call("Runtime.evaluate", json!({ "expression": prelude.source() }))?;
        match answer["exceptionDetails"]["exception"]["description"].as_str() {
            Some(cause) => Err(trouble("this Chromium cannot be given the `sim` global", cause)),
            None => Ok(()),
        }
    }

    /// Serves the page until `deadline`, and gives the answer to the command `awaited` if that comes first.
    fn attend(
        &mut self,
        deadline: Instant,
        awaited: Option<u64>,
        job: Job,
    ) -> Result<Option<Value>, Failure> {
        while Instant::now() < deadline && (awaited.is_some() || !self.tab.has_ended) {
            check_interrupt(job.config)?;
            while let Some((_, kind)) = self.tab.inputs.pop_if(|(at, _)| *at <= SystemTime::now()) {
                self.act(&kind).map_err(|failure| failure.at(job.scenario.file(), None))?;
            }
            let next_input = self
                .tab
                .inputs
                .last()
                .map(|(at, _)| at.duration_since(SystemTime::now()).unwrap_or_default());
            let wait = deadline.saturating_duration_since(Instant::now()).min(next_input.unwrap_or(PATIENCE));
            let Some(message) = self.browser.receive(wait.min(LOOK_EVERY))? else { continue };
            if awaited.is_some_and(|id| message["id"] == id) {
                return Ok(Some(message));
            }
            if let Some(Ok(request)) = message["params"]["payload"].as_str().map(serde_json::from_str) {
                self.grant(request)?;
            }
        }
        Ok(None)
    }

    fn grant(&mut self, request: Request) -> Result<(), Failure> {
        match request {
            Request::End => self.tab.has_ended = true,
            Request::Input { r#type, at } => {
                let at = SystemTime::UNIX_EPOCH + Duration::try_from_secs_f64(at / 1e3).unwrap_or_default();
                self.tab
                    .inputs
                    .insert(self.tab.inputs.partition_point(|(other, _)| *other > at), (at, r#type));
            }
            Request::Visible { visible } => {
                self.tab.is_spent = true;
                let window = self.browser.call(
                    None,
                    "Browser.getWindowForTarget",
                    json!({ "targetId": self.tab.target }),
                )?;
                let bounds = json!({ "windowState": if visible { "normal" } else { "minimized" } });
                self.browser.send(
                    None,
                    "Browser.setWindowBounds",
                    json!({ "windowId": window["windowId"], "bounds": bounds }),
                )?;
            }
        }
        Ok(())
    }

    /// Sends the events of one action of the user.
    fn act(&mut self, kind: &str) -> Result<(), Failure> {
        const MOUSE: &str = "Input.dispatchMouseEvent";
        let button = |step| json!({ "type": step, "x": 50, "y": 50, "button": "left", "clickCount": 1 });
        let key = |step| json!({ "type": step, "key": "a" });
        self.tab.moves += 1;
        let (method, events) = match kind {
            "click" => (MOUSE, vec![button("mousePressed"), button("mouseReleased")]),
            "keydown" => ("Input.dispatchKeyEvent", vec![key("rawKeyDown"), key("keyUp")]),
            "mousemove" => {
                (MOUSE, vec![json!({ "type": "mouseMoved", "x": 10 + self.tab.moves % 200, "y": 50 })])
            }
            _ => {
                let message =
                    format!("sim.input('{kind}') has no real form; click, keydown and mousemove do");
                return Err(Failure::input(message));
            }
        };
        events.into_iter().try_for_each(|event| self.send(method, event).map(drop))
    }

    /// All that the page has reported. Past the horizon, a script that blocks it is interrupted.
    fn collect(&mut self, horizon: Instant, job: Job) -> Result<Vec<Value>, Failure> {
        let mut deadline =
            if self.tab.has_ended { Instant::now() } else { horizon.max(Instant::now()) } + GRACE;
        let given_up = deadline + PATIENCE;
        while deadline < given_up {
            let id = self.send("Runtime.evaluate", json!({ "expression": "loopsimPage.collect()" }))?;
            let answer = self.attend(deadline, Some(id), job)?.unwrap_or_default();
            if let Some(text) = answer["result"]["result"]["value"].as_str() {
                return serde_json::from_str(text)
                    .map_err(|error| trouble("the page's report is damaged", error));
            }
            if answer["result"]["exceptionDetails"].is_object() {
                break;
            }
            if answer.is_null() {
                self.send("Runtime.terminateExecution", json!({}))?;
            }
            deadline = Instant::now() + GRACE;
        }
        Err(Failure::new("the real page crashed, left, or could not be interrupted")
            .at(job.scenario.file(), None))
    }
}
