//! The pages of `sweep`, `compare` and `tune`, in a real browser.

use super::{Study, number};
use crate::browser::drive;

/// `y` falls with `a`, but at 0 the run starves after a sample that looks best, and from 20 on it throws.
const MIXED: &str = r#"// hosts: node
// until: 200
fn spin() { work(0.5); queue_microtask(spin); }
let a = param("a", 1);
set_interval(|| record("y", if a == 0 { 0.5 } else { 100.0 / a + random() }), 10);
if a == 0 { set_timeout(spin, 50); }
if a == 40 { throw "cannot load node_modules/some_package/dist/internal/very_long_module_name_without_any_breaks.js"; }
if a >= 20 { throw `too large: ${a}`; }"#;
const SWEEP: &str =
    "loopsim sweep s.rhai --vary a=0,1,2,10,20..40 --reps 2 --budget 'y.mean < 500' --series y --out o";

fn mixed() -> Study {
    Study::new().with("s.rhai", MIXED)
}

#[test]
#[ignore = "needs Chromium"]
fn a_sweeps_page_names_its_best_and_worst_points_groups_failures_and_sorts() {
    let study = mixed();
    study.exits(1, SWEEP);
    let script = r#"
        const [extremes, attention] = await page.$$eval('section', (all) => all.map((one) => one.innerText));
        assert.match(extremes, / at a=10, the best\s[^]* at a=1, the worst\s+a=0; a=20; a=21; and 19 more/);
        assert.match(attention, /40 runs at 20 points[^]*very_long_module_name/);
        assert.equal(await page.$eval('.sortable', (table) => table.parentElement.scrollWidth - table.parentElement.clientWidth), 0);
        assert.equal(attention.match(/too large/g).length, 1);

        const order = () => page.$$eval('.sortable td:first-child', (all) => all.slice(0, 4).map((one) => one.innerText));
        await page.click('.sortable th:last-child button');
        assert.deepEqual(await order(), ['10', '2', '1', '0']);
        await page.click('.sortable th:last-child button');
        assert.deepEqual(await order(), ['1', '2', '10', '0']);

        await page.$eval('#row', (box) => box.select());
        await page.type('#row', '6');
        const command = await text('#replay');
        await page.goto('about:blank');
        await page.goBack();
        const row = await page.$eval('#row', (box) => box.value);
        assert.equal(await text('#replay') === command, row === '6');
        return command;"#;
    let command = drive(&study.path("o/report.html"), "", script);
    let replayed = study.json(0, command.as_str().unwrap());
    assert_eq!(replayed["metrics"]["y"]["mean"], number(&study.rows("o/runs.csv")[5], "y.mean"));
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_every_figure_is_in_view_and_charts_can_be_read() {
    let study = mixed();
    study.exits(1, SWEEP);
    study.exits(1, "loopsim compare s.rhai --vary a=1,0,40 --reps 3 --metric y.mean --out c");
    study.exits(0, "loopsim tune s.rhai --vary a=0,1,2,10,40 --reps 3 --minimize y.mean --out t");
    let script = r#"
        assert.equal(await overflow(), 0);
        const rights = await page.$$eval('td, pre', (all) => all.map((one) => one.getBoundingClientRect().right));
        assert.ok(rights.length > 5 && Math.max(...rights) <= 390);
        const shown = await page.$$eval('svg text', (all) => all.filter((one) => one.getBoundingClientRect().width > 0)
            .map((one) => parseFloat(getComputedStyle(one).fontSize) * one.ownerSVGElement.getScreenCTM().a));
        assert.ok(shown.length > 5 && Math.min(...shown) >= 10, `${Math.min(...shown)} px`);
        if (!(await page.$('select.sort'))) return null;
        await page.select('select.sort', '0 -1');
        return text('.sortable td');"#;
    let first =
        ["o", "c", "t"].map(|folder| drive(&study.path(&format!("{folder}/report.html")), "phone", script));
    assert_eq!(serde_json::json!(first), serde_json::json!(["40", null, "40"]));
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn a_sweeps_page_shows_values_on_hover_and_sorts_in_both_browsers() {
    let study = Study::new();
    study.exits(0, "loopsim sweep product.rhai --vary a=1..3 -p b=111 --metric y.mean --out o");
    let script = r#"
        const chart = await page.$('.chart svg.wide');
        await chart.scrollIntoView();
        const [x, y] = await chart.evaluate((svg) => {
            const last = [...svg.querySelectorAll('circle')].at(-1).getBoundingClientRect();
            return [last.x + last.width / 2, last.y + last.height / 2];
        });
        await page.mouse.move(x, y);
        assert.match(await text('[role=tooltip]'), /333/);
        await page.click('.sortable th:last-child button', { count: 2 });
        return text('.sortable td');"#;
    for browser in ["", "firefox"] {
        assert_eq!(drive(&study.path("o/report.html"), browser, script), "3");
    }
}

#[test]
fn the_figure_flags_reach_the_charts_of_every_study() {
    let study = mixed();
    for (command, chart) in [
        ("sweep s.rhai --vary a=1,2 --metric y.mean", "sweep-y.mean"),
        ("sweep s.rhai --vary a=1,2 --series y", "series-y"),
        ("compare s.rhai --vary a=1,2 --reps 2 --metric y.mean", "compare-y"),
        ("tune s.rhai --vary a=1,2 --reps 2 --minimize y.mean", "tune-points"),
    ] {
        study.exits(0, &format!("loopsim {command} --title 'My title' --size 640x400 --out {chart}"));
        let svg = study.read(&format!("{chart}/{chart}.svg"));
        assert!(svg.contains("My title") && svg.contains("width=\"640\""), "{command}");
    }
    study.exits(0, "loopsim merge series-y --title Again --out again");
    assert!(study.read("again/series-y.svg").contains("Again"));
}
