//! The charts of a sweep, and its ranking of the parameters.

use super::Study;

/// The texts of a picture, a line each.
pub fn texts(svg: &str) -> String {
    let text = |line: &str| Some(line.strip_suffix("</text>")?.split_once('>')?.1.replace("&lt;", "<"));
    svg.lines().filter_map(text).collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn assert_says(study: &Study, file: &str, wanted: &[&str], unwanted: &[&str]) {
    let texts = texts(&study.read(file));
    let whole = texts.replace('\n', " ");
    wanted.iter().for_each(|words| assert!(whole.contains(words), "no `{words}` in\n{texts}"));
    unwanted.iter().for_each(|words| assert!(!whole.contains(words), "`{words}` in\n{texts}"));
}

/// Each row of the first ranking on the page in `folder`, with its share.
fn ranking(study: &Study, folder: &str) -> Vec<(String, u32)> {
    let page = study.read(&format!("{folder}/report.html"));
    let row = |line: &str| {
        let name = line.split_once("</td>")?.0.rsplit_once('>')?.1;
        Some((name.to_owned(), line.split_once("%</td>")?.0.rsplit_once('>')?.1.parse().ok()?))
    };
    page.lines().filter_map(row).collect()
}

fn sweep(flags: &str) -> String {
    format!("loopsim sweep product.rhai --metric y.mean --out o {flags}")
}

#[test]
fn a_third_and_a_fourth_parameter_become_panels() {
    let study = Study::new();
    study.exits(0, &sweep("--vary a=1..4 --vary b=1..3 --vary twice=true,false --vary host=node,chromium"));
    let names = ["y.mean by a, twice, host and b", "host=node, b=1", "host=chromium, b=3", "twice=true"];
    assert_says(&study, "o/sweep-y.mean.svg", &names, &["veraged"]);
    assert_says(&study, "o/sweep-y.mean-heatmap.svg", &["twice=false, host=node", " 24 "], &["veraged"]);
}

#[test]
fn a_parameter_that_finds_no_room_is_named_as_averaged() {
    let study = Study::new();
    let ran = study.exits(0, &sweep("--vary a=20..52 --vary b=1..32"));
    assert!(ran.stderr.contains("the line charts average over b"), "{}", ran.stderr);
    assert_says(&study, "o/sweep-y.mean.svg", &["Averaged over b"], &[]);
}

#[test]
fn a_labelled_grid_is_drawn_by_its_labels_and_its_columns_share_their_credit() {
    let study = Study::new().with("g.csv", "label,b,noise\nfast box,1,0.1\nslow box,5,0.3\nold box,9,0.2\n");
    let ran = study.exits(0, &sweep("g.csv --vary a=1..4"));
    assert!(ran.stderr.contains("the columns b and noise move together"), "{}", ran.stderr);
    assert_says(&study, "o/sweep-y.mean.svg", &["y.mean by a and label", "fast box", "old box"], &["noise"]);
    let ranking = ranking(&study, "o");
    assert_eq!(ranking[0].0, "b and noise");
    assert!((99..=101).contains(&ranking.iter().map(|(_, share)| share).sum::<u32>()), "{ranking:?}");

    study.exits(0, &sweep("g.csv --force"));
    assert_says(&study, "o/sweep-y.mean.svg", &["y.mean by label", "slow box"], &[]);
    assert!(self::ranking(&study, "o").is_empty() && study.read("o/report.html").contains("not ranked"));
}

#[test]
fn the_ranking_names_interactions_with_their_exact_shares() {
    // The product of two signs depends on neither alone.
    let study = Study::new().with("product.rhai", r#"record("y", param("a", 1.0) * param("b", 1.0));"#);
    study.exits(0, &sweep("--vary a=-1,1 --vary b=-1,1"));
    assert_eq!(ranking(&study, "o"), [("a × b".into(), 100), ("a".into(), 0), ("b".into(), 0)]);
    // 1, 3, 2 and 6 have a sum of squares of 14: 9 from b, 4 from a, and 1 from both.
    study.exits(0, &sweep("--vary a=1,2 --vary b=1,3 --force"));
    assert_eq!(ranking(&study, "o"), [("b".into(), 64), ("a".into(), 29), ("a × b".into(), 7)]);
}

#[test]
fn a_random_design_has_a_scatter_for_each_parameter() {
    let rows: String = (0..120).map(|n| format!("{},{}\n", 20 + n * 37 % 120, n)).collect();
    let study = Study::new().with("g.csv", &format!("a,b\n{rows}"));
    study.exits(0, &sweep("g.csv"));
    assert_says(&study, "o/sweep-y.mean.svg", &["The marks differ in b too"], &[]);
    assert_says(&study, "o/sweep-y.mean-by-b.svg", &["The marks differ in a too"], &[]);
    assert_eq!(ranking(&study, "o")[0].0, "b");
}

#[test]
fn starved_points_and_means_over_some_runs_are_marked() {
    let scenario = "// hosts: node\n// until: 3s\nconst mode = sim.param('mode', 0), n = sim.param('n', 0);
        setTimeout(() => { if (mode != 1 || Math.random() < 0.5) sim.record('y', 5 - mode) }, 1);
        const spin = () => { sim.work(1); queueMicrotask(spin) };
        if (mode == 2) setTimeout(spin, 10);
        setInterval(() => {}, 10);";
    let study = Study::new().with("a.js", scenario);
    study.run("loopsim sweep a.js --vary mode=0..2 --vary n=1,2 --reps 8 --metric y.mean --out o");
    let some = &study.column("o/summary.csv", "y.runs")[2];
    for file in ["o/sweep-y.mean.svg", "o/sweep-y.mean-heatmap.svg"] {
        assert_says(&study, file, &[&format!("{some} of 8 runs")], &[]);
        assert!(study.read(file).contains(">starved<"), "{file}");
    }
    study.exits(0, "loopsim plot o/summary.csv --x mode --y y.mean --out p.svg");
    assert_says(&study, "p.svg", &["lower bound", &format!("{some} of 8 runs")], &[]);
    assert!(study.read("p.svg").contains(">starved<"));
}

#[test]
fn a_chart_has_units_budgets_and_the_conditions_of_its_runs() {
    let study = Study::new();
    let study = {
        let scenario = format!("// units: a=kB, y=ms, noise=dB\n{}", study.read("product.rhai"));
        study.with("product.rhai", &scenario)
    };
    study.exits(1, &sweep("--vary a=0.5..8:x2 -p noise=1 --reps 3 --budget 'y.mean < 9'"));
    let words = ["a (kB), log scale", "y.mean (ms)", "budget: mean < 9 ms", "noise=1 dB", "3 replications"];
    assert_says(&study, "o/sweep-y.mean.svg", &words, &[]);
    study.exits(0, "loopsim plot o/runs.csv --x a --y y.mean --out p.svg");
    assert_says(&study, "p.svg", &words, &[]);
}

#[test]
fn a_setting_that_is_a_plain_number_has_no_unit() {
    let study = Study::new();
    study.exits(0, &sweep("--host node --vary a=1..3 --vary host.pool_size=2,4 -p host.cpu_slowdown=2"));
    assert_says(&study, "o/sweep-y.mean.svg", &["host.pool_size=4", "slowdown=2"], &["count", "factor"]);
}

#[test]
fn every_command_that_draws_takes_the_figure_flags() {
    let study = Study::new().with("t.csv", "a,y\n1,2\n2,3\n");
    let flags = "--title Mine --x-label Across --y-label Up --y-scale log --y-range 0.5..700 --size 700x420";
    for (command, file) in [
        ("sweep product.rhai --vary a=1,2 --metric y.mean --out s", "s/sweep-y.mean.svg"),
        ("tune product.rhai --vary a=1,2 --minimize y.mean --reps 2 --out t", "t/tune-points.svg"),
        (
            "compare timer-drift --vary load=0,9 --until 500 --metric timer.lateness.p99 --out c",
            "c/compare-timer.lateness.svg",
        ),
        ("find product.rhai --vary a=1..9 --budget 'y.mean < 9' --out f", "f/find.svg"),
        ("merge s --out m", "m/sweep-y.mean.svg"),
        ("run timer-drift --until 500 --out r", "r/drift.svg"),
        ("plot t.csv --x a --y y --out p.svg", "p.svg"),
    ] {
        study.exits(0, &format!("loopsim {command} {flags}"));
        assert_says(&study, file, &["Mine", "Across", "Up, log scale", " 100 "], &[]);
        assert!(study.read(file).contains(r#"width="700" height="420""#), "{file}");
    }
}

#[test]
fn a_series_has_panels_seconds_and_the_hidden_period() {
    let study = Study::new();
    let vary = "--vary period=100,500 --vary cost=1,2";
    study.exits(0, &format!("loopsim sweep background-tab {vary} --reps 2 --series timer.drift --out o"));
    let words = ["timer.drift over time by period and cost", "cost=2", "timer.drift (s)", "page hidden"];
    assert_says(&study, "o/series-timer.drift.svg", &words, &["veraged"]);
    // The page is hidden from 5 s to 190 s.
    for (time, hidden) in
        study.column("o/series.csv", "time_ms").iter().zip(study.column("o/series.csv", "hidden"))
    {
        let time: f64 = time.parse().unwrap();
        assert!(
            (time - 5000.0).abs() < 100.0 || hidden == (5000.0..190_100.0).contains(&time).to_string(),
            "{time}"
        );
    }
    study.exits(0, "loopsim plot o/series.csv --by cost --facet period --out p.svg");
    assert_says(&study, "p.svg", &["page hidden", "period=500 ms", "time (s)", "timer.drift (s)"], &[]);
}

#[test]
fn a_comparison_draws_each_timers_drift_over_time_and_marks_lower_bounds() {
    let study = Study::new();
    study.exits(0, "loopsim compare timer-drift --host node --host chromium -p load=30 --reps 3 --out c");
    let words = ["timer.drift over time", "timeout chain", "self-correcting", "load=30", "3 replications"];
    assert_says(&study, "c/compare-timer.drift.svg", &words, &["all timers"]);

    // A hundredth of this run is less than the timers' period, and too narrow for a window.
    study.exits(0, "loopsim compare timer-drift --host node --host chromium --until 4s --out c");
    assert_says(&study, "c/compare-timer.drift.svg", &["timeout chain"], &["of 10 runs"]);

    let flags = "--vary rate=100,300 --until 4s --reps 2 --budget 'request.latency.p99 < 90'";
    study.exits(1, &format!("loopsim compare server-load {flags} --out c"));
    let words = ["Tail of request.latency", "rate=300", "budget: p99 < 90 ms", "lower bound"];
    assert_says(&study, "c/compare-request.latency.svg", &words, &[]);
}

#[test]
fn find_draws_its_answer_and_gives_it_even_where_it_cannot_draw() {
    let (study, find) = (Study::new(), "loopsim find product.rhai --vary a=1..9:1 --budget 'y.mean < 9'");
    study.exits(0, &format!("{find} --no-files"));
    assert!(!study.path("out").exists());
    study.exits(0, find);
    assert_says(&study, "out/product/find/find.svg", &["y.mean by a", "threshold of 9", "a=5"], &[]);

    let ran = Study::new().with("out", "a file").exits(0, find);
    assert!(ran.stdout.contains("a = 5") && ran.stderr.contains("there is no chart"), "{}", ran.stderr);
}
