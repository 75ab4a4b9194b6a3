//! `report.html` in a real browser. Run these with `cargo test -- --ignored`, with `chromium` on the PATH.
#![cfg(unix)]

use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;

use crate::support::Sandbox;

const SCRIPT: &str = r#"print("<img src=x>");
set_timeout(named("hog</script><img src=x>", busy(80)), 10);
set_timeout(named("victim", || work(5)), 20);
queue_microtask(named("job", || print("done")));
"#;

/// What `drive_report.js` saw in the report of a run of `SCRIPT`.
fn drive(flags: &str, browser_flags: &[&str]) -> Value {
    let sandbox = Sandbox::with("s.rhai", SCRIPT);
    sandbox.loopsim(&format!("run s.rhai --ideal --out o {flags}")).assert().success();
    let driver = format!("<script type=\"module\">{}</script></body>", include_str!("drive_report.js"));
    sandbox.write("driven.html", &sandbox.text_of("o/report.html").replace("</body>", &driver));

    let is_root = sandbox.path("driven.html").metadata().unwrap().uid() == 0;
    let output = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"])
        .args([
            "--disable-component-update",
            "--window-size=1200,900",
            "--virtual-time-budget=5000",
            "--dump-dom",
        ])
        .args(is_root.then_some("--no-sandbox"))
        .args(browser_flags)
        .arg(format!("--user-data-dir={}", sandbox.path("profile").display()))
        .arg(sandbox.path("driven.html"))
        .timeout(Duration::from_secs(120))
        .output()
        .expect("chromium is on the PATH");
    let page = String::from_utf8_lossy(&output.stdout);
    let seen = page.split_once("<html lang=\"en\"").and_then(|(_, rest)| rest.split(['>', '<']).nth(1));
    serde_json::from_str(seen.unwrap()).expect("the page's script and the driver ran to their ends")
}

fn has(seen: &Value, text: &str) -> bool {
    seen.as_str().is_some_and(|seen| seen.contains(text))
}

#[test]
#[ignore = "needs chromium"]
fn the_report_explains_tasks_by_mouse_and_keyboard() {
    let seen = drive("", &[]);
    assert!(has(&seen["first"], "victim (timer, task 3) waited 70 ms"), "{seen:#}");
    assert!(has(&seen["first"], "hog</script><img src=x> (line 2)") && has(&seen["firstLine"], "\"victim\""));
    assert!(seen["timerPixels"].as_u64().unwrap() > 2000, "{seen:#}");
    assert!(has(&seen["cause"], "script (script, task 1)"));
    assert!(has(&seen["clicked"], "task 2) waited 0 ms") && has(&seen["clickedLine"], "busy(80)"));

    let windows = seen["windows"].as_array().unwrap();
    assert_eq!((&windows[0], &windows[3]), (&Value::from("0 ms to 95 ms"), &windows[0]));
    assert!(windows[1] != windows[0] && windows[2] != windows[1]);

    let start_of_job =
        seen["steps"].as_array().unwrap().iter().find(|step| has(step, "start microtask: job"));
    assert!(
        ["victim", "|<img src=x>|", "queue_microtask("].iter().all(|text| has(start_of_job.unwrap(), text))
    );
    assert_eq!(seen["injected"], 0);
    assert_eq!(seen["backgrounds"], serde_json::json!(["rgb(15, 19, 24)", "rgb(246, 247, 249)"]));
}

#[test]
#[ignore = "needs chromium"]
fn a_thinned_report_in_the_dark_says_so_and_still_explains_the_worst_task() {
    let seen = drive("--max-report-tasks 1", &["--blink-settings=preferredColorScheme=0"]);
    assert!(has(&seen["thinned"], "--max-report-tasks") && has(&seen["first"], "waited 70 ms"), "{seen:#}");
    assert_eq!(seen["backgrounds"], serde_json::json!(["rgb(246, 247, 249)", "rgb(15, 19, 24)"]));
}
