//! The few events that a replay needs, in a compact form. All times are in ms.

use std::borrow::Cow;
use std::collections::BTreeMap;

use indexmap::IndexSet;
use loopsim_core::Urgency;
use loopsim_replay::page::{Kind, Wait};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::address;
use super::profile::{CallFrame, Frame, Frames, Profiles};

/// What Chrome has called a task, the newest name first. A trace may have several of them for one task.
const TASKS: [&str; 5] = [
    "RunTask",
    "ThreadControllerImpl::RunTask",
    "ThreadControllerImpl::DoWork",
    "TaskQueueManager::ProcessTaskFromWorkQueue",
    "MessageLoop::RunTask",
];
/// Presses and releases. Of the events that one of them causes, the first in this list names it.
pub(super) const INPUTS: [&str; 11] = [
    "keydown",
    "keyup",
    "click",
    "auxclick",
    "contextmenu",
    "pointerdown",
    "pointerup",
    "mousedown",
    "mouseup",
    "keypress",
    "input",
];
/// Longer than any recording, and still exact as a time of the replay.
const LONGEST_MS: f64 = 1e9;

/// A process and a thread in it.
pub(super) type ThreadKey = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Api {
    Timer,
    Frame,
    Idle,
    Posted,
    Message,
    Request,
}

/// Ties a call to the task that answers it.
pub(super) type Ticket = (Api, u64);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum What {
    /// With its place in [`TASKS`], and its processor time.
    Task(u8, Option<f32>),
    /// The browser calls a function, or with a URL's key evaluates a script.
    Call(u32, Option<u64>),
    Microtasks,
    Dispatch,
    Native(Kind),
    /// The recorder's own work.
    SamplerStart,
    /// Only a frame's task has this.
    Frame,
    Change,
    Ask(Ticket, Wait),
    SetInterval(Ticket, f32),
    /// With the key of its URL, and its host.
    Send(Ticket, u64, Option<u32>),
    Cancel(Ticket),
    /// With the time at which it was ready, if that is known; for an idle callback, its deadline.
    Answer(Ticket, Option<f64>),
    Input(Box<Entry>),
}

#[derive(Clone, Debug)]
pub(super) struct Event {
    pub at: f64,
    pub ms: f64,
    pub what: What,
}

/// An entry of Event Timing. Its times count from when the input happened.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    /// A place in [`INPUTS`].
    pub kind: Option<usize>,
    pub interaction: u64,
    /// Equal for the events of one press.
    pub stamp: f64,
    pub arrived: Option<f64>,
    pub started: f64,
    pub ended: f64,
    pub shown: f64,
}

#[derive(Default)]
pub(super) struct Thread {
    pub is_renderer_main: bool,
    pub events: Vec<Event>,
    /// When the display ticked.
    pub ticks: Vec<f64>,
    /// Events that have begun and not ended, by the key of their name.
    open: Vec<(u64, usize)>,
    /// Whether a key or click was dispatched here.
    pub has_presses: bool,
}

/// A frame was, or came to be, in a process.
#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Placement {
    pub frame: String,
    pub parent: Option<String>,
    pub process_id: Option<i64>,
    pub url: Option<String>,
    pub is_outermost_main_frame: Option<bool>,
    pub is_in_primary_main_frame: Option<bool>,
    #[serde(skip)]
    pub at: f64,
}

#[derive(Default)]
pub(super) struct Events {
    pub count: u64,
    pub unreadable: u64,
    pub has_timeline: bool,
    pub threads: BTreeMap<ThreadKey, Thread>,
    pub placements: Vec<Placement>,
    pub frames: Frames,
    pub profiles: Profiles,
    pub hosts: IndexSet<String>,
}

#[derive(Deserialize)]
pub(super) struct Raw<'a> {
    #[serde(borrow, default)]
    name: Cow<'a, str>,
    #[serde(borrow, default)]
    cat: Cow<'a, str>,
    #[serde(borrow)]
    ph: Cow<'a, str>,
    #[serde(default)]
    pid: i64,
    #[serde(default)]
    tid: i64,
    #[serde(default)]
    ts: f64,
    dur: Option<f64>,
    tdur: Option<f64>,
    id: Option<&'a RawValue>,
    args: Option<&'a RawValue>,
}

/// The fields that are read of any event's `args.data`.
#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Data<'a> {
    #[serde(borrow, alias = "timerId", alias = "taskId", alias = "traceId", alias = "requestId")]
    id: Option<&'a RawValue>,
    #[serde(alias = "delay")]
    timeout: f32,
    single_shot: Option<bool>,
    priority: Value,
    url: Cow<'a, str>,
    allotted_milliseconds: f64,
    timing: Option<ResponseTiming>,
    finish_time: Option<f64>,
    #[serde(rename = "type")]
    kind: Cow<'a, str>,
    interaction_id: u64,
    time_stamp: f64,
    enqueued_to_main_thread_time: Option<f64>,
    processing_start: f64,
    processing_end: f64,
    duration: f64,
    frames: Vec<Placement>,
    start_time: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ResponseTiming {
    request_time: f64,
    receive_headers_end: f64,
}

impl<'a> Raw<'a> {
    fn data<T: Deserialize<'a> + Default>(&self) -> Option<T> {
        #[derive(Deserialize)]
        struct Args<T> {
            data: Option<T>,
        }
        let args = self.args.map_or("{}", RawValue::get);
        serde_json::from_str::<Args<T>>(args).ok().map(|args| args.data.unwrap_or_default())
    }

    fn id(&self) -> u64 {
        self.id.map_or(0, |id| address::key(id.get()))
    }
}

impl Data<'_> {
    fn ticket(&self, api: Api) -> Ticket {
        (api, self.id.map_or(0, |id| address::key(id.get())))
    }

    fn wait(&self) -> f32 {
        self.timeout.clamp(0.0, LONGEST_MS as f32)
    }

    fn entry(&self) -> Entry {
        let since = |moment: f64| (moment - self.time_stamp).clamp(0.0, LONGEST_MS);
        let (started, ended) =
            (since(self.processing_start), since(self.processing_end.max(self.processing_start)));
        Entry {
            kind: INPUTS.iter().position(|kind| *kind == self.kind),
            interaction: self.interaction_id,
            stamp: self.time_stamp,
            arrived: self.enqueued_to_main_thread_time.map(since).filter(|arrived| *arrived > 0.0),
            started,
            ended,
            shown: self.duration.clamp(ended, LONGEST_MS),
        }
    }
}

impl Event {
    pub fn end(&self) -> f64 {
        self.at + self.ms
    }
}

impl Events {
    /// `None` if it is an event that matters, and cannot be read.
    pub fn add(&mut self, raw: &Raw) -> Option<()> {
        let (at, key) = (raw.ts / 1000.0, (raw.pid, raw.tid));
        self.count += 1;
        self.has_timeline = self.has_timeline || raw.cat.split(',').any(|cat| cat == "devtools.timeline");
        match (&*raw.ph, &*raw.name) {
            ("e", _) => {}
            ("E", name) => {
                let thread = self.threads.entry(key).or_default();
                if let Some((_, index)) =
                    thread.open.pop_if(|open| name.is_empty() || open.0 == address::key(name))
                {
                    thread.events[index].ms = (at - thread.events[index].at).clamp(0.0, LONGEST_MS);
                }
            }
            ("M", "thread_name") if raw.args?.get().contains("\"CrRendererMain\"") => {
                self.threads.entry(key).or_default().is_renderer_main = true;
            }
            (_, "BeginFrame") => self.threads.entry(key).or_default().ticks.push(at),
            (_, "TracingStartedInBrowser") => {
                self.placements
                    .extend(raw.data::<Data>()?.frames.into_iter().map(|frame| Placement { at, ..frame }));
            }
            (_, "FrameCommittedInBrowser" | "ProcessReadyInBrowser") => {
                self.placements.push(Placement { at, ..raw.data()? })
            }
            (_, "TracingStartedInPage") => {
                let url = raw.data::<Data>()?.frames.into_iter().next().and_then(|frame| frame.url);
                self.placements.push(Placement {
                    at,
                    url,
                    process_id: Some(raw.pid),
                    ..Placement::default()
                });
            }
            (_, "Profile") => {
                self.profiles.begin((raw.pid, raw.id()), raw.tid, raw.data::<Data>()?.start_time)
            }
            (_, "ProfileChunk") => self.profiles.add((raw.pid, raw.id()), at, raw.data()?, &mut self.frames),
            (phase, name) => {
                let Some(what) = self.what(raw)? else { return Some(()) };
                let thread = self.threads.entry(key).or_default();
                thread.open.extend((phase == "B").then(|| (address::key(name), thread.events.len())));
                let ms = raw.dur.unwrap_or(0.0) / 1000.0;
                (0.0..LONGEST_MS).contains(&ms).then(|| thread.events.push(Event { at, ms, what }))?;
            }
        }
        Some(())
    }

    fn what(&mut self, raw: &Raw) -> Option<Option<What>> {
        let data = || raw.data::<Data>();
        let ask = |api, wait: fn(&Data) -> Wait| data().map(|data| What::Ask(data.ticket(api), wait(&data)));
        let answer = |api| data().map(|data| What::Answer(data.ticket(api), None));
        Some(Some(match &*raw.name {
            name if let Some(rank) = TASKS.iter().position(|task| *task == name) => {
                What::Task(rank as u8, raw.tdur.map(|cpu| (cpu / 1000.0) as f32))
            }
            "FunctionCall" => What::Call(self.frames.intern(Frame::called(raw.data::<CallFrame>()?)), None),
            "EvaluateScript" => {
                let url = data()?.url;
                What::Call(self.frames.intern(Frame::script(&url)), Some(address::key(&url)))
            }
            "RunMicrotasks" | "v8.evaluateModule" => What::Microtasks,
            "EventDispatch" => {
                let is_press = matches!(&*data()?.kind, "keydown" | "click");
                self.threads.entry((raw.pid, raw.tid)).or_default().has_presses |= is_press;
                What::Dispatch
            }
            "UpdateLayoutTree" | "RecalculateStyles" | "Layout" => What::Native(Kind::Layout),
            "PrePaint" | "Paint" | "Layerize" | "UpdateLayerTree" => What::Native(Kind::Paint),
            "ParseHTML" | "ParseAuthorStyleSheet" => What::Native(Kind::Parsing),
            "CpuProfiler::StartProfiling" => What::SamplerStart,
            "BeginMainThreadFrame" | "CompositeLayers" => What::Frame,
            "Commit" if raw.ph == "X" => What::Frame,
            "ScheduleStyleRecalculation" | "InvalidateLayout" => What::Change,
            "TimerInstall" => match data()? {
                data if data.single_shot == Some(false) => {
                    What::SetInterval(data.ticket(Api::Timer), data.wait())
                }
                data => What::Ask(data.ticket(Api::Timer), Wait::Timer(data.wait())),
            },
            "RequestAnimationFrame" => ask(Api::Frame, |_| Wait::Frame)?,
            "RequestIdleCallback" => ask(Api::Idle, |data| Wait::Idle(data.wait()))?,
            "SchedulePostTaskCallback" => ask(Api::Posted, |data| {
                let urgency = data.priority.as_str().and_then(|word| Urgency::parse(word).ok());
                Wait::Posted(urgency.unwrap_or(Urgency::UserVisible), data.wait())
            })?,
            "ScheduleYieldContinuation" => ask(Api::Posted, |_| Wait::Continuation)?,
            "SchedulePostMessage" => ask(Api::Message, |_| Wait::Message)?,
            "ResourceSendRequest" => {
                let data = data()?;
                let host = address::host(&data.url).map(|host| self.hosts.insert_full(host).0 as u32);
                What::Send(data.ticket(Api::Request), address::key(&data.url), host)
            }
            "TimerRemove" => What::Cancel(data()?.ticket(Api::Timer)),
            "TimerFire" => answer(Api::Timer)?,
            "FireAnimationFrame" => answer(Api::Frame)?,
            "FireIdleCallback" => {
                let data = data()?;
                What::Answer(data.ticket(Api::Idle), Some(raw.ts / 1000.0 + data.allotted_milliseconds))
            }
            "RunPostTaskCallback" | "RunYieldContinuation" => answer(Api::Posted)?,
            "HandlePostMessage" => answer(Api::Message)?,
            "ResourceReceiveResponse" | "ResourceReceivedData" | "ResourceFinish" => {
                let data = data()?;
                let headers =
                    data.timing.as_ref().map(|own| own.request_time * 1000.0 + own.receive_headers_end);
                What::Answer(
                    data.ticket(Api::Request),
                    headers.or(data.finish_time.map(|seconds| seconds * 1000.0)),
                )
            }
            "EventTiming" if raw.ph == "b" => What::Input(Box::new(data()?.entry())),
            _ => return Some(None),
        }))
    }
}

impl Thread {
    /// Puts the events in order of time, the outer ones first. What the end of the trace cut short ends with it.
    pub fn sort(&mut self) {
        let ends = self.events.iter().filter(|event| !matches!(event.what, What::Input(_))).map(Event::end);
        let end = ends.fold(f64::MIN, f64::max);
        for (_, index) in self.open.drain(..) {
            self.events[index].ms = (end - self.events[index].at).clamp(0.0, LONGEST_MS);
        }
        self.events.sort_by(|a, b| a.at.total_cmp(&b.at).then(b.ms.total_cmp(&a.ms)));
    }

    /// The outermost tasks, under the newest name that this thread has for them.
    pub fn tasks(&self) -> Vec<&Event> {
        let rank = |event: &Event| if let What::Task(rank, _) = event.what { Some(rank) } else { None };
        let (newest, mut end) = (self.events.iter().filter_map(rank).min(), f64::MIN);
        let named = self.events.iter().filter(|event| newest.is_some() && rank(event) == newest);
        // Times are rounded to microseconds, so neighbours may overlap by one or two.
        named
            .filter(|task| task.at >= end - 0.003 && task.end() > std::mem::replace(&mut end, task.end()))
            .collect()
    }
}
