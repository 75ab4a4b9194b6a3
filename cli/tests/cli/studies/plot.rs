use super::Study;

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
    assert_eq!(
        study.read("charts/summary-line.svg").replace("summary.csv", "runs.csv"),
        study.read("charts/runs-line.svg")
    );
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
        ("--x note --y time --out t.pdf", ".svg or .png"),
    ] {
        study.refuses(&format!("loopsim plot t.csv {flags}"), cause);
    }
}
