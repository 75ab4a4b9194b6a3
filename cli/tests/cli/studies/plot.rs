use super::Study;
use super::charts::{assert_says, texts};

#[test]
fn each_kind_draws_a_sweeps_tables() {
    let study = Study::new();
    study.exits(1, "loopsim sweep product.rhai --vary a=11..14 --vary b=1,2 -p noise=1 --reps 3 --out o");
    for (table, kind) in
        [("summary", "line"), ("runs", "line"), ("runs", "scatter"), ("runs", "cdf"), ("summary", "heatmap")]
    {
        study.exits(0, &format!("loopsim plot o/{table}.csv --x a --y y.mean --by b --kind {kind} --out charts/{table}-{kind}.svg"));
        let svg = study.read(&format!("charts/{table}-{kind}.svg"));
        assert!(
            svg.contains("y.mean") && svg.contains(if kind == "heatmap" { "by a and b" } else { "b=2" }),
            "{kind}"
        );
    }
    // The band that is read from the summary is the one that is worked out from the runs.
    assert_eq!(study.read("charts/summary-line.svg"), study.read("charts/runs-line.svg"));
    study.exits(0, "loopsim plot o/summary.csv --x a --y b --by y.mean --kind heatmap --out swapped.svg");
    assert_eq!(study.read("swapped.svg"), study.read("charts/summary-heatmap.svg"));
    study.exits(0, "loopsim plot o/runs.csv --x y.mean --kind cdf --out c.png");
    assert!(study.files(".")["c.png"].starts_with(b"\x89PNG"));
}

#[test]
fn a_table_as_a_spreadsheet_saves_it_gives_the_same_chart() {
    let study = Study::new();
    let draw = |text: &str| {
        std::fs::write(study.path("t.csv"), text).unwrap();
        study.exits(0, "loopsim plot t.csv --x X --y y --out t.svg");
        study.read("t.svg")
    };
    assert_eq!(
        draw("x,y\n1.5,2\n3,1200.5\n"),
        draw("\u{feff}Results\r\n x ; y \r\n1,5;2\r\n\r\n3;1.200,5\r\n")
    );
    assert_eq!(draw("x,y\n1,2\n2,\n3,\n4,5\n"), draw("x,y\n1,2\n2,NA\n3,#N/A\n4,5\n"));
    assert_eq!(draw("x,y\ncafé,2\ncafé,3\n"), draw("x,y\ncafé,2\ncafe\u{301},3\n"));
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let study = Study::new().with("t.csv", "size,time,note,gap\n1,2,a,\n2,3,b,\nn/a,4,c,\n");
    for (flags, cause) in [
        ("--x sise --y time --out t.svg", "did you mean `size`?"),
        ("--x time --y note --out t.svg", "row 2, column 3 (`note`): `a` is not a number"),
        ("--x size --y time --out t.svg", "row 4, column 1 (`size`)"),
        ("--x time --y gap --out t.svg", "no row has a value of `gap`"),
        ("--x note --y time --kind heatmap --out t.svg", "--by"),
        (
            "--x note --y time --budget 'tim.max < 3' --out t.svg",
            "`tim.max < 3` has no axis in a chart of time",
        ),
        ("--x note --y time --out t.pdf", ".svg or .png"),
    ] {
        study.refuses(&format!("loopsim plot t.csv {flags}"), cause);
    }
}

#[test]
fn a_column_that_varies_too_is_never_pooled_without_a_word() {
    let study = Study::new().with("t.csv", "kind,load,drift\na,1,10\nb,1,1000\na,2,20\nb,2,2000\n");
    let ran = study.exits(0, "loopsim plot t.csv --x load --y drift --out t.svg");
    assert!(ran.stderr.contains("`kind` varies too, so each of its values is a series"));
    assert_says(&study, "t.svg", &["drift by load and kind"], &["interval"]);

    let study = study.with("t.csv", "case,load,drift\na,1,10\nb,1,1000\nc,2,20\nd,2,2000\n");
    let ran = study.exits(0, "loopsim plot t.csv --x load --y drift --out t.svg");
    assert!(ran.stderr.contains("`case` varies too, and its values are pooled"));
    assert_says(&study, "t.svg", &["Pooled over case"], &["interval"]);

    let study = study.with("t.csv", "Trial,load,drift\n1,1,10\n2,1,11\n1,2,20\n2,2,23\n");
    assert_eq!(study.exits(0, "loopsim plot t.csv --x load --y drift --out t.svg").stderr, "");
    assert_says(&study, "t.svg", &["95% intervals"], &[]);
}

#[test]
fn rows_are_filtered_and_shared_out_among_panels() {
    let study = Study::new();
    study
        .exits(0, "loopsim sweep product.rhai --vary a=1..3 --vary b=1..3 --vary host=node,chromium --out o");
    let plot = "loopsim plot o/summary.csv --x a --y y.mean --out p.svg";
    study.exits(0, &format!("{plot} --y task.duration.max --facet b --where b=1.0,3 --where host=node"));
    let wanted = ["b=1 ", "b=3", "task.duration.max (ms)", "where b=1.0,3, host=node"];
    assert_says(&study, "p.svg", &wanted, &["b=2", "chromium"]);
    study.refuses(&format!("{plot} --where host=nod"), "did you mean `node`?");
    study.refuses(&format!("{plot} --where hots=node"), "did you mean `host`?");
    study.refuses(&format!("{plot} --where host"), "COL=VALUE");
}

#[test]
fn a_tail_is_drawn_from_samples_or_from_a_sweeps_percentiles() {
    let study = Study::new();
    study.exits(0, "loopsim run server-load --until 2s --out r");
    study.exits(0, "loopsim plot r/samples.csv --kind tail --where metric=request.latency --out r.svg");
    study.exits(0, "loopsim sweep server-load --until 1s --vary rate=50,100 --out o");
    study.exits(0, "loopsim plot o/summary.csv --kind tail --y request.latency --by rate --out o.svg");
    for file in ["r.svg", "o.svg"] {
        let words = ["Tail of request.latency", "p50", "p99.9", "request.latency (ms)", "too few samples"];
        assert_says(&study, file, &words, &[]);
    }
    assert_says(&study, "o.svg", &["rate=50 requests/s"], &[]);
}

#[test]
fn each_y_axis_takes_a_label_of_its_own() {
    let study = Study::new().with("t.csv", "x,up,down,flat\n1,1,5,3\n2,2,4,3\n");
    study.exits(0, "loopsim plot t.csv --x x --y up --y down --y flat --y-label Rise --y-label Fall --title T --out t.svg");
    let texts = texts(&study.read("t.svg"));
    let labels = texts.lines().filter(|text| text.len() > 1 && text.chars().all(char::is_alphabetic));
    assert_eq!(labels.collect::<Vec<_>>(), ["Rise", "Fall", "flat"]);

    let study = study.with("t.csv", "x,row,heat\n1,1,5\n2,1,6\n1,2,7\n2,2,8\n");
    let flags = "--kind heatmap --x x --by row --y heat --y-label Down --y-label Shade --title T";
    study.exits(0, &format!("loopsim plot t.csv {flags} --out t.svg"));
    assert_says(&study, "t.svg", &["Down", "Shade"], &["heat"]);
}

#[test]
fn a_line_keeps_its_colour_when_others_are_filtered_out() {
    let study = Study::new().with("t.csv", "kind,x,y\na,1,1\na,2,2\nb,1,3\nb,2,4\nc,1,5\nc,2,6\n");
    let colours = |flags: &str| {
        study.exits(0, &format!("loopsim plot t.csv --x x --y y --by kind {flags} --out t.svg"));
        ["#0072B2", "#D55E00", "#009E73"].map(|colour| study.read("t.svg").contains(colour))
    };
    assert_eq!([colours(""), colours("--where kind=a,c")], [[true; 3], [true, false, true]]);
}
