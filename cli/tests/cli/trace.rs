//! `trace.json` as its viewers read it.

use serde_json::Value;

use crate::browser::drive;
use crate::support::Sandbox;

fn events(script: &str) -> Vec<Value> {
    let sandbox = Sandbox::with("s.js", script);
    sandbox.loopsim("run s.js --out o").assert().success();
    let mut trace: Value = serde_json::from_str(&sandbox.text_of("o/trace.json")).unwrap();
    serde_json::from_value(trace["traceEvents"].take()).unwrap()
}

/// Perfetto binds an arrow to the slice or mark that its thread opened last (flow_tracker.cc, slice_tracker.cc).
#[test]
fn an_arrow_leaves_its_task_and_not_a_mark_within_it() {
    let mut events = events(
        "console.log('a'); sim.work(1);
        setTimeout(function first() { console.log('b'); sim.work(1); setTimeout(function second() {}, 5); }, 5);",
    );
    events.retain(|event| event["tid"] == 1 && ["X", "I", "s"].contains(&event["ph"].as_str().unwrap()));
    events.sort_by(|a, b| a["ts"].as_f64().unwrap().total_cmp(&b["ts"].as_f64().unwrap()));
    let origins = events.windows(2).filter(|pair| pair[1]["ph"] == "s").map(|pair| &pair[0]["name"]);
    assert_eq!(origins.collect::<Vec<_>>(), ["script", "first"]);
}

#[test]
fn marks_and_names_are_written_as_devtools_needs_them() {
    let events = events("console.log('navigationStart'); setTimeout(function Paint() {}, 5);");
    let named = |name: &str| events.iter().find(|event| event["name"] == name).map(|event| &event["ph"]);
    assert_eq!(named("navigationStart ").unwrap(), "I");
    assert!(named("Paint ").is_some() && named("Paint").is_none());
}

/// Every word in the source of DevTools' engine becomes a label and a print.
#[test]
#[ignore = "needs chromium"]
fn the_engine_of_devtools_reads_the_whole_trace_whatever_the_names() {
    const ENGINE: &str = "await page.goto('devtools://devtools/bundled/models/trace/trace.js');";
    let sandbox = Sandbox::with("empty.html", "");
    let harvest = r#"return page.evaluate(async () => {
        const parts = ['types/types.js', 'handlers/handlers.js', 'helpers/helpers.js'];
        const source = await Promise.all(parts.map(async (part) => (await fetch(part)).text()));
        return [...new Set(source.join().match(/(?<=")[A-Za-z][\w.:]+(?=")/g))];
    });"#;
    let words = drive(&sandbox.path("empty.html"), "", &format!("{ENGINE}{harvest}"));
    assert!(words.as_array().unwrap().contains(&"Paint".into()));
    let script = format!(
        "sim.work(5); for (const word of {words}) setTimeout(sim.named(word, () => console.log(word)), 10);"
    );
    sandbox.write("s.js", &script);
    sandbox.loopsim("run s.js --out .").assert().success();

    let parse = r#"return page.evaluate(async ({ traceEvents }) => {
        const model = (await import('./trace.js')).TraceModel.Model.createWithAllHandlers();
        await model.parse(traceEvents);
        const { data } = model.parsedTrace();
        const threads = [...data.Renderer.processes.values()].flatMap((process) => [...process.threads.values()]);
        const prints = threads.flatMap((thread) => thread.entries).filter((entry) => entry.cat === 'print');
        return [data.Meta.traceBounds.min < 1, prints.length];
    }, JSON.parse(readFileSync(file.replace('empty.html', 'trace.json'), 'utf8')));"#;
    let seen = drive(&sandbox.path("empty.html"), "", &format!("{ENGINE}{parse}"));
    assert_eq!(seen, serde_json::json!([true, words.as_array().unwrap().len()]));
}
