//! A run's page in real browsers. Run these with `cargo test -- --ignored`; `browser/mod.rs` says what they need.

use crate::browser::drive;
use crate::support::Sandbox;

const HOG: &str = r#"print("<img src=x>");
set_timeout(named("hog</script><img src=x>", busy(80)), 10);
set_timeout(named("victim", || work(5)), 20);
queue_microtask(named("job", || print("done")));
"#;

/// What every script below may call.
const HELPERS: &str = r##"
const shows = async (selector, pattern) => assert.match(await text(selector), pattern);
const view = async () => (await text("#window")).replaceAll(",", "").match(/[\d.]+/g).map(Number);
const press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };
const link = (words, within = "") => page.click(`${within} ::-p-text(${words})`.trim());
const run = await page.$eval("#data", (data) => JSON.parse(data.textContent));
/** Scrolls to the timeline, and gives the place of a time in the first row of a lane. */
const place = async (name, time) => {
  await painted();
  const box = await page.$eval("#lanes", (lanes) => (lanes.scrollIntoView({ block: "center" }), lanes.getBoundingClientRect().toJSON()));
  const [[from, to], gutter] = [await view(), box.width < 560 ? 0 : 140];
  const below = run.lanes.slice(run.lanes.findIndex((lane) => lane.name === name));
  const top = box.bottom - below.reduce((sum, lane) => sum + lane.height + (gutter ? 8 : 22), gutter ? 0 : -14);
  const span = to < run.end - 0.001 ? to - from : run.end * 1.005 - from;
  return [box.left + gutter + ((time - from) / span) * (box.width - gutter), top + 4];
};
const pixels = async (colour) => (await painted(), page.$eval("#lanes", (lanes, colour) =>
  new Uint32Array(lanes.getContext("2d").getImageData(0, 0, lanes.width, lanes.height).data.buffer).filter((pixel) => pixel === colour).length, colour));
"##;

/// Runs `loopsim run` with `arguments`, and then `script` against its page in each of `setups`.
fn on_page(arguments: &str, setups: &[&str], script: &str) {
    let sandbox = Sandbox::with("hog.rhai", HOG);
    sandbox.write("early.js", "sim.work(0.9);\nsetTimeout(function early() {}, 2.9);");
    sandbox.loopsim(&format!("run {arguments} --out o")).assert().success();
    for setup in setups {
        drive(&sandbox.path("o/report.html"), setup, &format!("{HELPERS}{script}"));
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_timeline_explains_tasks_by_mouse_and_keyboard() {
    let script = r##"
await shows("#why", /victim \(timer, task 3\) waited 70 ms[^]*hog<\/script><img src=x> \(line 2\)/);
await shows("#why-source [aria-current]", /"victim"/);
assert.ok((await pixels(0xffb27200)) > 2000);
assert.equal(await page.$("img"), null);

await link("Show the task that waited");
await press("p");
await shows("#why h3", /task 2\) waited 0 ms and ran for 80 ms/);
await press("n", "c");
await shows("#why h3", /^script/);
await link("Longest wait");
await page.click("#why th button");
await shows("#why h3", /^hog/);

// After panning away from the selection, N goes on from what is in view.
await press("0", "c", "f", ...Array(8).fill("ArrowRight"));
const panned = await view();
await press("n");
await shows("#why h3", /^hog/);

await press("0");
await page.mouse.click(...(await place("main", 92)));
await shows("#why h3", /^victim/);
await page.mouse.move(...(await place("main", 50)));
await shows("#lane-tip", /80 ms, from 10 ms/);
await page.keyboard.down("Control");
await page.mouse.wheel({ deltaY: -300 });
await page.keyboard.up("Control");
await page.waitForFunction(() => !document.querySelector("#window").textContent.startsWith("0 ms"));
const [zoomed, scrolled] = [await view(), await page.evaluate(() => scrollY)];
assert.ok(panned[0] > 0 && zoomed[0] > 0 && zoomed[1] < 95);
await page.mouse.wheel({ deltaY: 100 });
await page.waitForFunction((before) => scrollY > before, {}, scrolled);
assert.deepEqual(await view(), zoomed);

await page.click("#theme");
await page.waitForFunction(() => location.hash.includes("theme"));
await page.reload();
assert.deepEqual(await view(), zoomed);
await shows("#why h3", /^victim/);
assert.equal(await page.$eval("body", (body) => getComputedStyle(body).backgroundColor), "rgb(15, 19, 24)");
"##;
    on_page("hog.rhai --ideal", &[""], script);
}

#[test]
#[ignore = "needs chromium"]
fn a_starving_task_shows_its_microtasks_even_in_the_dark_and_past_the_limit() {
    let script = r##"
await link("Show the culprit");
await shows("#why", /^start_chain[^]*[\d,]{5,} microtasks of step \(line 23\)/);
await shows("#why-source [aria-current]", /queue_microtask/);
await shows("#timeline .legend", /microtasks/);
assert.ok((await pixels(0xffe04774)) > 2000);
await link("Show the task that waited");
await shows("#why h3", /waited ≥ .* and never ran/);
await press("0");
await page.mouse.click(...(await place("main", 500)));
await shows("#why h3", /^start_chain/);
"##;
    on_page("microtask-starvation", &["dark"], script);
    on_page("microtask-starvation --max-report-tasks 1", &[""], script);
}

#[test]
#[ignore = "needs chromium"]
fn a_missed_tick_leads_to_its_frame_and_an_early_timer_has_not_waited() {
    let script = r##"
const ticks = run.lanes.find((lane) => lane.name === "display ticks").bars;
const missed = ticks.find((bar) => run.strings[bar[4]] === "missed tick");
await page.mouse.click(...(await place("display ticks", missed[1])));
await shows("#lane-tip", /^missed tick\nat /);
await shows("#why", /got no frame, while refresh_data ran[^]*\(rendering, task/);
"##;
    on_page("frame-jank --until 400", &[""], script);
    let script = r##"
await page.focus("#lanes");
await press("n", "n");
await shows("#why h3", /^early .* started [\d.]+ ms early/);
assert.equal(await page.$("#why .share i:not([hidden])"), null);
"##;
    on_page("early.js --ideal", &[""], script);
}

#[test]
#[ignore = "needs chromium and firefox"]
fn the_slowest_request_of_a_long_run_is_a_waterfall_that_leads_into_the_timeline() {
    let script = r##"
const { metrics } = JSON.parse(readFileSync(file.replace("report.html", "summary.json")));
const [slowest] = run.requests, latency = metrics["request.latency"].max;
assert.ok(run.requests.length === 10 && slowest.from > run.detail[0][1]);
await shows("#requests summary", new RegExp(`^${Number(latency.toFixed(1))} ms`));
const parts = await page.$$eval("details[open] .ms", (cells) => cells.map((cell) => parseFloat(cell.textContent)));
assert.ok(Math.abs(parts.reduce((sum, ms) => sum + ms) - latency) < 0.01);
assert.equal(await overflow(), 0);

await link("Show the request in the timeline", "details[open]");
const [from, to] = await view();
assert.ok(from < slowest.from && slowest.to < to && to - from < 2 * latency);
assert.ok(await (await page.$("#lanes")).isIntersectingViewport());
await link("the pool job", "details[open]");
await shows("#why", /\(io, task \d+\) waited[^]*It waited for/);
await page.click("details:last-child summary");
await link("Show the request in the timeline", "details:last-child");
assert.ok(Math.abs((await view())[0] - run.requests[9].from) < latency);
"##;
    on_page("server-load --until 20s --max-report-tasks 2000", &["", "phone", "firefox"], script);
}

#[test]
#[ignore = "needs chromium"]
fn a_phone_can_read_the_charts_and_metrics_and_pinch_the_timeline() {
    let script = r##"
assert.equal(await overflow(), 0);
const sizes = await page.$$eval(".chart text", (texts) => texts.filter((text) => text.checkVisibility())
  .map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a).filter((size) => size > 0));
assert.ok(sizes.length > 20 && Math.min(...sizes) >= 10, String(sizes));

const [x, y] = await page.$$eval(".chart svg.narrow", (charts) => {
  const drift = charts.at(-1);
  drift.scrollIntoView({ block: "center" });
  const [x, y] = JSON.parse(drift.dataset.tips)[0][3].at(-2);
  const point = new DOMPoint(x, y).matrixTransform(drift.getScreenCTM());
  return [point.x, point.y];
});
await page.touchscreen.tap(x, y);
await shows(".chart .chart-tip", /drift.*: -?\d/);

const name = await page.$eval("#metrics .scroll", (table) => {
  table.scrollLeft = 1000;
  return table.querySelector("tbody th").getBoundingClientRect().left;
});
assert.ok(name > 0);

const [middle, top] = await place("main", run.end / 2);
const fingers = [await page.touchscreen.touchStart(middle - 20, top), await page.touchscreen.touchStart(middle + 20, top)];
for (const apart of [40, 60, 80]) for (const [i, finger] of fingers.entries()) await finger.move(middle + (i ? apart : -apart), top);
for (const finger of fingers) await finger.end();
await painted();
const [from, to] = await view();
assert.ok(to - from < run.end / 2 && from < run.end / 2 && run.end / 2 < to, `${from} to ${to}`);
"##;
    on_page("timer-drift --until 2s", &["phone"], script);
}
