use super::Study;

#[test]
fn a_grid_as_a_spreadsheet_saves_it_gives_the_clean_files_results() {
    let study = Study::new()
        .with("clean.csv", "a,b,twice,host,seed,until,host.pool_size\n2.5,5,true,node,3,1000,8\n10,1500,false,node20,4,20,2\n")
        .with("saved.csv", "\u{feff}My study;;\r\n\r\n A ;B;Twice;HOST;Seed;Until (ms);Host.Pool Size\r\n2,5;5,0;TRUE;Node;3,0;1 s;8,0\r\n;;\r\n10ms;1.500;FALSE; node20;4;20;2\r\n");
    study.exits(0, "loopsim sweep product.rhai clean.csv --out clean && loopsim sweep product.rhai saved.csv --out saved");
    study.assert_same_files("clean", "saved");
    assert_eq!(study.column("saved/runs.csv", "y.mean"), ["25", "15000"]);
    assert_eq!(study.column("saved/runs.csv", "seed"), ["3", "4"]);
}

#[test]
fn an_empty_cell_is_the_default_and_the_table_says_which() {
    let study =
        Study::new().with("g.csv", "label,a,b,host,host.pool_size\nusual,,,,\nbrowser,3,4,chromium,\n");
    study.exits(0, "loopsim sweep product.rhai g.csv -p b=7 --out o");
    let table = study.read("o/runs.csv");
    assert!(
        table.contains("\nusual,1,7,node,4,1,1,finished,") && table.contains("\nbrowser,3,4,chromium,,1,1,"),
        "{table}"
    );
}

#[test]
fn a_bad_grid_is_refused_with_its_place_before_any_run() {
    for (grid, cause) in [
        ("a,nosie\n1,2\n", "row 1, column 2: unknown parameter `nosie`; did you mean `noise`?"),
        ("My study\n\nnosie\n1\n", "row 3, column 1: unknown parameter `nosie`"),
        ("pool_size\n1\n", "did you mean `host.pool_size`?"),
        ("a,A\n1,2\n", "`a` is given twice"),
        ("a,b\n1,2\n\n1,many\n", "row 4, column 2 (`b`): `many` is not a number"),
        ("a,b\n\"1,500\",2\n", "row 2, column 1 (`a`): `1,500` is ambiguous"),
        ("twice\nperhaps\n", "neither true nor false"),
        ("seed\n1.5\n", "not a whole number"),
        ("host\nnode\nchrome\n", "row 3: unknown host `chrome`; did you mean `chromium`?"),
        ("host.pool_size\n4\n2.5\n", "row 3: setting `host.pool_size`"),
        ("a,,b\n1,2,3\n", "a column without a name"),
        ("a,b\n", "no rows"),
        ("1,2\n", "needs a header"),
    ] {
        let study = Study::new().with("g.csv", grid);
        study.refuses("loopsim sweep product.rhai g.csv", cause);
        study.refuses("loopsim sweep product.rhai g.csv", "g.csv");
        assert!(!study.path("out").exists());
    }
}

#[test]
fn a_built_in_scenario_brings_its_grid_unless_a_flag_fixes_part_of_it() {
    let study = Study::new();
    study.exits(0, "loopsim sweep server-load --until 50 --out own && loopsim sweep server-load --until 50 -p rate=9 --out fixed");
    assert!(study.column("own/summary.csv", "rate").len() > 2);
    assert_eq!(study.rows("fixed/summary.csv").len(), 1);
}

#[test]
fn a_bad_vary_is_refused() {
    let study = Study::new();
    study.refuses("loopsim sweep product.rhai --vary nois=1,2", "did you mean `noise`?");
    study.refuses("loopsim sweep product.rhai --vary a=1,x", "`x` is not a number");
    study.refuses("loopsim sweep product.rhai --vary a=1 --vary a=2", "given twice");
    study.refuses("loopsim sweep product.rhai --vary a=1..5:0", "zero");
}

#[test]
fn a_parameter_named_like_one_of_our_columns_gets_a_prefix() {
    let study = Study::new().with("s.rhai", r#"record("y", param("end", 0));"#);
    study.exits(0, "loopsim sweep s.rhai --vary end=4,5 --out o");
    assert_eq!(study.column("o/runs.csv", "param.end"), study.column("o/runs.csv", "y.mean"));
    assert_eq!(study.column("o/runs.csv", "end"), ["finished"; 2]);
}

#[test]
fn a_repeated_point_keeps_its_own_rows() {
    let study = Study::new().with("g.csv", "label,a\nfirst,1\nagain,1\n");
    for _ in 0..2 {
        study.exits(0, "loopsim sweep product.rhai g.csv --out o");
        assert_eq!(study.column("o/runs.csv", "label"), ["first", "again"]);
    }
}
