//! Each rule of the replay, on a trace whose answer can be worked out by hand.

use serde_json::{Value, json};

use super::made::{Made, near, one_click};

fn most(run: &Value, metric: &str) -> Value {
    run["metrics"][metric]["max"].clone()
}

/// When each task with this label started, in a run with `flags`.
fn starts(made: &Made, label: &str, flags: &str) -> Vec<f64> {
    let sandbox = made.saved();
    sandbox.loopsim(&format!("run t.json --ideal --out o {flags}")).assert().success();
    let rows =
        csv::Reader::from_path(sandbox.path("o/tasks.csv")).unwrap().into_records().map(Result::unwrap);
    let own = rows.filter(|row| &row[4] == label && row[13].parse::<f64>().is_ok_and(|ms| ms > 0.0));
    own.map(|row| row[10].parse::<f64>().unwrap().round()).collect()
}

#[test]
fn an_unchanged_replay_gives_the_recorded_interaction_and_its_parts() {
    let run = one_click().run("");
    let expected = [
        ("interaction.inp", 108.0),
        ("interaction.delay", 1.0),
        ("interaction.processing", 100.0),
        ("interaction.presentation", 7.0),
        ("loop.blocking_time", 50.0),
        ("frame.dropped_count", 5.0),
    ];
    for (metric, ms) in expected {
        assert!(near(&most(&run, metric), ms, 0.05), "{metric}: {}", most(&run, metric));
        assert!(near(&run["recorded"][metric]["max"], ms, 0.05), "{metric}: {}", run["recorded"][metric]);
    }
}

#[test]
fn each_what_if_changes_only_the_work_that_it_names() {
    // The delay of 1 ms and the 3 ms to the screen are no work.
    let cases = [
        ("-p cost=3", 316.0),
        ("-p host.cpu_slowdown=3", 316.0),
        ("-p cost[rank]=0.5", 58.0),
        ("-p cost[rank]=0.5 -p cost[onClick]=0.5", 33.0),
        ("-p 'cost[(paint)]=10'", 144.0),
        ("-p split[rank]=20", 28.0),
        ("-p split[rank]=20 -p cost=3 -p split_with=timeout", 36.0),
        ("-p split[rank]=20 -p host.cpu_slowdown=3 -p split_with=message", 36.0),
    ];
    for (flags, inp) in cases {
        let run = one_click().run(flags);
        assert!(near(&most(&run, "interaction.inp"), inp, 0.3), "{flags}: {}", most(&run, "interaction.inp"));
    }
    let moved = one_click().run("-p offload[rank]=true -p cost=3");
    assert!(
        most(&moved, "interaction.inp").as_f64().unwrap() < 34.0 && most(&moved, "loop.blocking_time") == 0.0
    );
}

#[test]
fn a_task_follows_its_cause_and_one_without_a_cause_keeps_its_time() {
    let mut made = one_click();
    made.set_timer(1, 200.0, 100.0, false).timer(1, "later", 300.0, 5.0);
    made.mark(
        "ResourceSendRequest",
        304.0,
        json!({ "requestId": "7.1", "url": "https://api.example/x?SECRET" }),
    );
    made.script(&["answered"], 344.0, 6.0).mark(
        "ResourceReceiveResponse",
        344.0,
        json!({ "requestId": "7.1" }),
    );
    made.script(&["pushed"], 550.0, 7.0);
    let all = |flags| ["later", "answered", "pushed"].map(|label| starts(&made, label, flags)[0]);
    assert_eq!(all(""), [300.0, 344.0, 550.0]);
    assert_eq!(all("-p cost=2 -p wait[api.example]=0.5"), [399.0, 427.0, 550.0]);
    assert!(near(&made.run("")["by_clock_ratio"], 7.0 / 122.0, 0.001));
}

#[test]
fn an_interval_keeps_its_period_even_if_it_was_set_before_the_recording() {
    for is_set in [true, false] {
        let mut made = Made::page(450.0);
        if is_set {
            made.script(&["start"], 0.1, 0.2).set_timer(1, 0.2, 100.0, true);
        }
        (1..=4).for_each(|beat| _ = made.timer(1, "poll", 100.0 * f64::from(beat) + 0.2, 10.0));
        assert_eq!(starts(&made, "poll", "-p cost=1.2"), [100.0, 200.0, 300.0, 400.0]);
        assert_eq!(starts(&made, "poll", "-p period[poll]=50").len(), 8);
    }
}

/// After each click, ten messages that take `ms` each.
fn rendering_in_messages(clicks: &[f64], ms: f64) -> Made {
    let mut made = Made::page(900.0);
    for (id, at) in (1..).zip(clicks) {
        made.click(id, &["onClick"], *at, 17.0);
        (0..10).for_each(|nth| _ = made.script(&["workLoop"], at + 22.01 + f64::from(nth) * (ms + 0.01), ms));
    }
    made
}

#[test]
fn work_that_watches_the_clock_gets_more_slices_and_equal_chunks_get_longer() {
    let slower = |ms| {
        rendering_in_messages(&[100.0], ms).run("-p cost=4")["metrics"]["task.duration[workLoop]"].clone()
    };
    let (sliced, chunked) = (slower(5.1), slower(7.0));
    assert!(near(&sliced["max"], 5.4, 0.05) && near(&sliced["count"], 38.0, 0.0), "{sliced}");
    assert!(near(&chunked["max"], 28.0, 0.05) && chunked["count"] == 10, "{chunked}");
}

#[test]
fn a_newer_input_drops_the_render_that_has_not_finished() {
    let work = |flags| {
        let all =
            &rendering_in_messages(&[100.0, 250.0], 5.1).run(flags)["metrics"]["task.duration[workLoop]"];
        all["mean"].as_f64().unwrap() * all["count"].as_f64().unwrap()
    };
    assert!((work("") - 102.0).abs() < 0.5);
    // The first render gets the 65 ms between its frame and the second click, and the second all of its 204.
    assert!((work("-p cost=4") - 269.0).abs() < 6.0, "{}", work("-p cost=4"));
}

#[test]
fn a_debounced_timer_fires_when_the_replay_leaves_it_time() {
    let mut made = Made::page(900.0);
    made.click(1, &["onKey"], 100.0, 100.0).set_timer(1, 200.0, 150.0, false);
    made.click(2, &["onKey"], 300.0, 100.0)
        .mark("TimerRemove", 302.0, json!({ "timerId": 1 }))
        .set_timer(2, 302.1, 150.0, false);
    made.timer(2, "search", 452.1, 10.0);
    assert_eq!(starts(&made, "search", "").len(), 1);
    assert_eq!(starts(&made, "search", "-p cost[onKey]=0.1"), [261.0, 451.0]);
}

#[test]
fn frames_that_merge_cost_one_rendering() {
    let mut made = Made::page(900.0);
    made.click(1, &["first"], 100.0, 20.0).click(2, &["second"], 130.0, 20.0);
    // Both handlers run before one frame: 1 + 80 + 80 + 16 + 3.
    assert!(near(&most(&made.run("-p cost=4"), "interaction.inp"), 180.0, 0.1));
}

#[test]
fn inp_forgives_one_interaction_in_fifty() {
    let inp = |count: u32| {
        let mut made = Made::page(20_000.0);
        (0..count).for_each(|nth| {
            _ = made.click(
                nth + 1,
                &["onClick"],
                100.0 + 300.0 * f64::from(nth),
                if nth == 3 { 200.0 } else { 20.0 },
            )
        });
        most(&made.run(""), "interaction.inp")
    };
    assert!(near(&inp(49), 208.0, 0.1) && near(&inp(50), 28.0, 0.1));
}

#[test]
fn an_interaction_that_the_horizon_cuts_is_a_lower_bound() {
    let inp = &one_click().run("--until 150ms")["metrics"]["interaction.inp"];
    assert!(
        near(&inp["max"], 50.0, 0.1) && inp["lower_bounds"].as_array().unwrap().contains(&"max".into()),
        "{inp}"
    );
    one_click()
        .saved()
        .loopsim("run t.json --no-files --until 150ms --budget 'interaction.inp.max < 200'")
        .assert()
        .code(1);
}

#[test]
fn other_seeds_shift_the_inputs_into_a_timer_that_the_recording_just_missed() {
    let mut made = Made::page(1200.0);
    made.script(&["start"], 0.1, 0.2).set_timer(1, 0.2, 400.0, true).click(1, &["onClick"], 350.0, 20.0);
    made.timer(1, "heavy", 400.2, 250.0).timer(1, "heavy", 800.2, 250.0);
    let inps: Vec<_> = (1..=8)
        .map(|seed| most(&made.run(&format!("--seed {seed}")), "interaction.inp").as_f64().unwrap())
        .collect();
    assert!(inps[0] < 29.0 && inps.iter().any(|inp| *inp > 150.0), "{inps:?}");
    assert!(made.run("")["typical"]["high"].as_f64().unwrap() > 150.0);
}

#[test]
fn a_slower_processor_lengthens_time_that_others_took_but_no_wait_for_a_dialog() {
    for (innermost, blocking) in [("rank", 150.0), ("alert", 60.0)] {
        let mut made = Made::page(600.0);
        made.call(&["onLoad", innermost], 100.0, 100.0).task(100.0, 100.0);
        made.events.last_mut().unwrap()["tdur"] = json!(10_000);
        assert!(near(&most(&made.run("-p cost=2"), "loop.blocking_time"), blocking, 0.1), "{innermost}");
    }
}

#[test]
fn a_workers_answer_follows_the_message_to_it() {
    let mut made = one_click();
    made.mark("SchedulePostMessage", 200.0, json!({ "traceId": "1" }));
    made.script(&["answered"], 350.0, 6.0).mark("HandlePostMessage", 350.0, json!({ "traceId": "2" }));
    for (name, at, id) in [("HandlePostMessage", 201.0, "1"), ("SchedulePostMessage", 349.0, "2")] {
        made.mark(name, at, json!({ "traceId": id })).events.last_mut().unwrap()["tid"] = json!(2);
    }
    // 101 + 2 × 99, and then 2 × 150.
    assert_eq!(starts(&made, "answered", "-p cost=2"), [599.0]);
}

#[test]
fn an_idle_callback_that_watches_its_deadline_stays_within_it() {
    let mut made = Made::page(600.0);
    made.script(&["start"], 99.0, 1.0);
    for id in 0..5 {
        let at = 100.0 + 40.0 * f64::from(id);
        made.mark("RequestIdleCallback", at - 0.5, json!({ "id": id })).script(&["prefetch"], at, 39.9);
        made.slice("FireIdleCallback", at, 39.9, json!({ "id": id, "allottedMilliseconds": 40 }));
    }
    let all = &made.run("-p cost=4")["metrics"]["task.duration[prefetch]"];
    assert!(near(&all["max"], 50.0, 0.1) && all["count"] == 16, "{all}");
}

#[test]
fn a_release_that_shares_the_frame_of_its_press_counts_as_processing() {
    let mut made = one_click();
    let press = json!({ "type": "pointerdown", "interactionId": 5, "timeStamp": 95.0, "processingStart": 96.0, "processingEnd": 101.0, "duration": 113.0 });
    made.mark("EventTiming", 95.0, press).events.last_mut().unwrap()["ph"] = json!("b");
    made.task(96.0, 5.0).slice("EventDispatch", 96.0, 5.0, json!({})).mark(
        "InvalidateLayout",
        100.99,
        json!({}),
    );
    let run = made.run("");
    assert!(
        near(&run["recorded"]["interaction.processing"]["max"], 105.0, 0.01)
            && near(&most(&run, "interaction.processing"), 105.0, 0.1),
        "{}",
        run["metrics"]["interaction.processing"]
    );
}

#[test]
fn an_input_in_the_middle_of_a_frame_is_not_charged_with_the_layout_before_it() {
    let timing = json!({
        "type": "click", "interactionId": 5, "timeStamp": 150, "processingStart": 160, "processingEnd": 170, "duration": 53,
    });
    let mut made = Made::page(600.0);
    made.script(&["commit"], 90.0, 10.0).mark("InvalidateLayout", 90.01, json!({}));
    made.task(100.0, 100.0).mark("BeginMainThreadFrame", 100.0, json!({})).slice(
        "Layout",
        100.0,
        60.0,
        json!({}),
    );
    made.add("b", "EventTiming", 150.0, 0.0, timing).slice(
        "EventDispatch",
        160.0,
        10.0,
        json!({ "type": "click" }),
    );
    made.slice("Paint", 170.0, 30.0, json!({}));
    let inp = most(&made.run(""), "interaction.inp");
    assert!(near(&inp, 53.0, 4.0), "{inp}");
}
