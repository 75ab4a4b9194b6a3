//! Small traces whose every time is known. Times are in ms, and the display ticks at 60 Hz from 0.

use serde_json::{Value, json};

use crate::support::Sandbox;

const START_MS: f64 = 1_000_000.0;
pub const SCRIPT: &str = "https://user:SECRET@shop.example/js/app.js?token=SECRET#SECRET";

#[derive(Clone)]
pub struct Made {
    pub events: Vec<Value>,
    pub metadata: Value,
    pub process: u32,
    /// The functions of the profile, each with its caller's node, and its samples.
    nodes: Vec<(&'static str, usize)>,
    samples: Vec<(f64, usize)>,
}

pub fn near(value: &Value, expected: f64, slack: f64) -> bool {
    value.as_f64().is_some_and(|value| (value - expected).abs() <= slack)
}

impl Made {
    /// A page that is idle for `span`.
    pub fn page(span: f64) -> Made {
        let nodes = vec![("(root)", 0), ("(program)", 1)];
        let mut made =
            Made { events: Vec::new(), metadata: json!({}), process: 7, nodes, samples: Vec::new() };
        let frame = json!({ "frame": "A", "processId": 7, "url": "https://shop.example/cart?token=SECRET" });
        made.mark("TracingStartedInBrowser", 0.0, json!({ "frames": [frame] })).name_thread();
        (0..20).for_each(|tick| _ = made.mark("BeginFrame", f64::from(tick) * 1000.0 / 60.0, json!({})));
        made.task(0.001, 0.01).task(span, 0.01);
        made
    }

    pub fn name_thread(&mut self) -> &mut Made {
        self.events.push(json!({ "ph": "M", "name": "thread_name", "pid": self.process, "tid": 1, "args": { "name": "CrRendererMain" } }));
        self
    }

    pub fn add(&mut self, phase: &str, name: &str, at: f64, ms: f64, data: Value) -> &mut Made {
        let (ts, dur) = (((START_MS + at) * 1000.0).round(), (ms * 1000.0).round());
        self.events.push(json!({
            "ph": phase, "cat": "devtools.timeline", "name": name, "pid": self.process, "tid": 1, "id": "0x1", "ts": ts, "dur": dur,
            "args": { "data": data },
        }));
        self
    }

    pub fn mark(&mut self, name: &str, at: f64, data: Value) -> &mut Made {
        self.add("I", name, at, 0.0, data)
    }

    pub fn slice(&mut self, name: &str, at: f64, ms: f64, data: Value) -> &mut Made {
        self.add("X", name, at, ms, data)
    }

    pub fn task(&mut self, at: f64, ms: f64) -> &mut Made {
        self.slice("RunTask", at, ms, json!({}))
    }

    /// The browser calls the first of `stack`, and the last is sampled for all of the time.
    pub fn call(&mut self, stack: &[&'static str], at: f64, ms: f64) -> &mut Made {
        let node = stack.iter().fold(1, |caller, name| {
            let known = self.nodes.iter().position(|node| *node == (*name, caller));
            self.nodes.extend(known.is_none().then_some((*name, caller)));
            known.map_or(self.nodes.len(), |index| index + 1)
        });
        self.samples
            .extend((0..(ms * 10.0).round() as u32).map(|nth| (at + 0.002 + f64::from(nth) / 10.0, node)));
        self.samples.push((at + ms, 2));
        let function = json!({ "functionName": stack[0], "url": SCRIPT, "lineNumber": 1, "columnNumber": column(stack[0]) + 1 });
        self.slice("FunctionCall", at + 0.001, ms - 0.001, function)
    }

    pub fn script(&mut self, stack: &[&'static str], at: f64, ms: f64) -> &mut Made {
        self.task(at, ms).call(stack, at, ms)
    }

    pub fn set_timer(&mut self, id: u32, at: f64, timeout: f64, repeats: bool) -> &mut Made {
        self.mark("TimerInstall", at, json!({ "timerId": id, "timeout": timeout, "singleShot": !repeats }))
    }

    pub fn timer(&mut self, id: u32, name: &'static str, at: f64, ms: f64) -> &mut Made {
        self.slice("TimerFire", at, ms, json!({ "timerId": id })).script(&[name], at, ms)
    }

    pub fn frame(&mut self, at: f64, ms: f64) -> &mut Made {
        self.task(at, ms).mark("BeginMainThreadFrame", at, json!({})).slice("Paint", at, ms, json!({}))
    }

    /// A click that waits 1 ms, is handled for `ms` and changes the page at once. Its frame takes 4 ms, and 3 more to be shown.
    pub fn click(&mut self, id: u32, stack: &[&'static str], at: f64, ms: f64) -> &mut Made {
        let timing = json!({
            "type": "click", "interactionId": id, "timeStamp": at, "processingStart": at + 1.0, "processingEnd": at + 1.0 + ms,
            "duration": ms + 8.0,
        });
        self.add("b", "EventTiming", at, 0.0, timing).slice(
            "EventDispatch",
            at + 1.0,
            ms,
            json!({ "type": "click" }),
        );
        self.script(stack, at + 1.0, ms)
            .mark("InvalidateLayout", at + 1.01, json!({}))
            .frame(at + 1.0 + ms, 4.0)
    }

    pub fn document(&self) -> Value {
        let mut whole = self.clone();
        whole.samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        let node = |(index, (name, caller)): (usize, &(&str, usize))| {
            let frame = match name.starts_with('(') {
                true => json!({ "functionName": name }),
                false => {
                    json!({ "functionName": name, "url": SCRIPT, "lineNumber": 0, "columnNumber": column(name) })
                }
            };
            json!({ "id": index + 1, "parent": (*caller > 0).then_some(caller), "callFrame": frame })
        };
        let times = whole.samples.iter().map(|sample| (sample.0 * 1000.0).round());
        let deltas: Vec<_> =
            times.scan(0.0, |last, time| Some(time - std::mem::replace(last, time))).collect();
        let nodes: Vec<_> = self.nodes.iter().enumerate().map(node).collect();
        let profile = json!({ "nodes": nodes, "samples": whole.samples.iter().map(|sample| sample.1).collect::<Vec<_>>() });
        whole.process = 7;
        whole.mark("Profile", 0.0, json!({ "startTime": START_MS * 1000.0 }));
        whole.mark("ProfileChunk", 0.0, json!({ "cpuProfile": profile, "timeDeltas": deltas }));
        json!({ "traceEvents": whole.events, "metadata": self.metadata })
    }

    /// A folder that holds it as `t.json`.
    pub fn saved(&self) -> Sandbox {
        Sandbox::with("t.json", &self.document().to_string())
    }

    /// The document of a run without the host's own overheads.
    pub fn run(&self, flags: &str) -> Value {
        self.saved().json(&format!("run t.json --no-files --ideal {flags}"))
    }
}

/// All functions are on the first line, each at a column of its own.
pub fn column(name: &str) -> usize {
    name.bytes().map(usize::from).sum()
}

/// One click of 108 ms, of which `rank` takes 100.
pub fn one_click() -> Made {
    let mut made = Made::page(600.0);
    made.click(5, &["onClick", "rank"], 100.0, 100.0);
    made
}
