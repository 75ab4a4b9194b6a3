//! The page in a real browser. Run these with `cargo test -- --ignored`; `browser/mod.rs` says what they need.

use std::path::Path;

use super::server::Server;
use crate::browser::drive;
use crate::support::Sandbox;

const BEAT: &str = "// hosts: node chromium
// until: 500
import { word } from './word.mjs';
const cost = sim.param('cost', 2);
setInterval(function beat() { sim.work(cost); }, 20);
console.log(word, 'one');
";

/// What every script below may call. None of it depends on how long anything takes.
const HELPERS: &str = r##"
const shows = (selector, pattern) => page.waitForFunction((selector, source) =>
  new RegExp(source).test(document.querySelector(selector)?.innerText), { polling: 50 }, selector, pattern.source)
  .catch(async () => assert.match(await text(selector), pattern));
const settled = () => page.waitForSelector("#results[aria-busy=false] #timeline");
const press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };
const chord = async (held, key) => { await page.keyboard.down(held); await press(key); await page.keyboard.up(held); };
const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id);
const tabTo = async (name) => {
  for (let presses = 0; (await focused()) !== name; presses++) await press("Tab"), assert.ok(presses < 200, `Tab never reaches ${name}`);
};
const source = () => page.$eval("#text", (area) => area.value);
const append = async (words) => { await page.focus("#text"); await chord("Control", "End"); await page.keyboard.type(words); };
const onDisk = (name = "beat.mjs") => readFileSync(folder + name, "utf8");
const isShown = (selector) => page.$eval(selector, (element) => element.checkVisibility());
await settled();
"##;

/// Starts `loopsim serve` with `arguments`, and runs `script` against its page.
fn on_page(arguments: &str, setup: &str, script: &str) {
    let sandbox = Sandbox::with("beat.mjs", BEAT);
    sandbox.write("word.mjs", "export const word = 'hello';");
    let (server, folder) = (Server::start(&sandbox, arguments), serde_json::json!(sandbox.path("")));
    drive(Path::new(&server.address), setup, &format!("const folder = {folder};{HELPERS}{script}"));
}

#[test]
#[ignore = "needs chromium"]
fn the_keyboard_alone_sets_pins_sweeps_copies_and_opens() {
    let script = r##"
const drift = () => page.$eval("#charts [data-figure]:not([hidden]) svg", (chart) => chart.outerHTML);
const [before, script] = [await drift(), await source()];
await tabTo("pin");
await press("Enter");
await tabTo("load");
await press("PageUp", "ArrowRight");
await settled();
const load = await page.$eval("[data-name=load] .value", (box) => box.value);
assert.ok(load > 10 && (await drift()) !== before && (await source()) === script);
assert.equal(await focused(), "load");
assert.match(await drift(), new RegExp(`load=${load}[^]*timeout chain, pinned`));
await shows("#headlines", /pinned \d/);

await page.browserContext().overridePermissions(new URL(file).origin, ["clipboard-read", "clipboard-sanitized-write"]);
await tabTo("copy");
await press("Enter");
await shows("#toast", /^Copied/);
const command = `loopsim run timer-drift --host chromium --seed 1 --until 1000 -p load=${load}`;
assert.equal(await page.evaluate(() => navigator.clipboard.readText()), command);
await tabTo("Download drift as SVG");
assert.match(await page.evaluate(async () => (await fetch(document.activeElement.href)).text()), /^<svg[^]*Timer drift[^]*pinned/);
await tabTo("Timeline of tasks");
await press("+");
const zoomed = await text("#window");

await tabTo("Sweep task");
await press("Enter");
await shows("#sweep-results", /loopsim sweep timer-drift .*--vary .?task=/);
await page.focus("[name=host]:checked");
await press("ArrowRight");
await shows("#reproduce", /--host node24/);
await shows("#sweep-status", /has changed/);
assert.equal(await text("#window"), zoomed);
assert.ok(await page.$("[data-name='host.pool_size'] [type=range]"));

await tabTo("choose");
await press("Enter");
await shows("#cards", /beat\.mjs[^]*server-load/);
await page.keyboard.type("promise-o\n");
await shows("#reproduce", /run promise-order/);
await tabTo("step-next");
await press("Enter");
await shows("#step-count", /^step 2 of/);
"##;
    on_page("timer-drift --until 1s", "", script);
}

#[test]
#[ignore = "needs chromium"]
fn it_fits_a_phone_and_follows_dark_mode() {
    let script = r##"
const brightness = (selector, property) => page.$eval(selector, (element, property) =>
  Math.max(...getComputedStyle(element)[property].match(/\d+/g).slice(0, 3)), property);
const papers = () => Promise.all([brightness("body", "backgroundColor"), brightness("#code", "backgroundColor"), brightness("#charts .narrow rect", "fill")]);
assert.ok(Math.max(...(await papers())) < 60 && (await brightness(".t-keyword", "color")) > 200);
assert.equal(await overflow(), 0);
assert.ok(await isShown("[data-figure=tail] svg.narrow"));
// The caret is where the letters are only if both layers wrap alike.
assert.ok(await page.$eval("#text", (area) => area.scrollHeight === area.clientHeight && area.clientHeight > area.value.split("\n").length * 20));

await page.tap("[data-name=rate] [type=range]");
await shows("#reproduce", /-p rate=\d+/);
await page.tap("[data-name=cpu] .sweep");
await shows("#sweep-results", /loopsim sweep/);
await page.tap("#host-settings summary");
await page.tap("#more-settings summary");
assert.equal(await overflow(), 0);
await page.tap("#theme");
assert.ok(Math.min(...(await papers())) > 240);

await page.tap("#choose");
await shows("#cards", /captured-shop/);
assert.ok(await page.$eval("#gallery", (dialog) => dialog.scrollWidth === dialog.clientWidth));
await page.tap(".card ::-p-text(captured-shop)");
await shows("#verdict", /The capacity is \d+/);
assert.equal(await isShown("#code"), false);
await page.tap("[data-name='offload[GET /search]'] input");
await shows("#reproduce", /offload\[GET \/search\].?=true/);
await settled();
const fix = await text("#forecast .link");
await page.tap("#forecast .link");
await page.waitForSelector(`[data-name="${fix.split("=")[0]}"].set`);
assert.equal(await overflow(), 0);
"##;
    on_page("server-load --until 500", "phone dark", script);
}

#[test]
#[ignore = "needs chromium"]
fn typing_is_run_marked_kept_over_a_reload_and_saved_only_when_asked() {
    let script = r##"
const saved = onDisk();
await append("let x = ;");
await shows("#problem", /^Line 7: /);
assert.equal(await page.$eval("#lines .error", (row) => row.textContent), "let x = ;");
await press("Backspace");
await page.keyboard.type("'<img src=x>'; console.log(x);");
await page.reload();
await shows("#output", /hello one\n<img src=x>/);
assert.deepEqual([await page.$("img"), await page.$("#lines .error"), onDisk()], [null, null, saved]);
assert.ok((await isShown("#unsaved")) && (await page.$("#lines .t-string")));

await append("\nnull.field;");
await shows("#problem", /^Line 8: .*TypeError/);
await chord("Control", "/");
await chord("Control", "s");
await shows("#file-state", /^saved/);
assert.ok(onDisk() === (await source()) && onDisk().endsWith("\n// null.field;"));
await page.waitForSelector("#unsaved[hidden]");

await page.focus("[data-name=cost] .value");
await chord("Control", "a");
await page.keyboard.type("7\n");
await page.reload();
await shows("#reproduce", /-p cost=7/);
"##;
    on_page("beat.mjs", "", script);
}

#[test]
#[ignore = "needs chromium"]
fn it_follows_the_file_and_its_imports_but_loses_neither_sides_edit() {
    let script = r##"
const editElsewhere = (from, to) => writeFileSync(`${folder}beat.mjs`, onDisk().replace(from, to));
editElsewhere("'one'", "'two'");
await shows("#output", /hello two/);
assert.equal(await source(), onDisk());
writeFileSync(`${folder}word.mjs`, "export const word = 'goodbye';");
await shows("#output", /goodbye two/);

await append("// mine");
editElsewhere("'two'", "'three'");
const theirs = onDisk();
for (const again of [() => {}, () => page.reload()]) {
  await again();
  await page.waitForSelector("#conflict:not([hidden])");
  await page.click("#save");
  await shows("#toast", /changed elsewhere, so nothing was saved/);
  assert.ok(onDisk() === theirs && (await source()).endsWith("'two');\n// mine"));
}
await page.click("#take-theirs");
await shows("#output", /goodbye three/);
assert.equal(await isShown("#conflict"), false);

await chord("Control", "z");
await page.click("#save-as");
await press("Enter");
await shows("#scenario-name", /beat-2\.mjs/);
assert.ok(onDisk("beat-2.mjs").endsWith("// mine") && onDisk() === theirs);
"##;
    on_page("beat.mjs", "", script);
}

#[test]
#[ignore = "needs chromium"]
fn a_runaway_leaves_the_page_usable_and_a_newer_request_cancels_it() {
    let script = r##"
const cancelled = () => new Promise((done) => page.on("requestfailed", (request) => request.url().includes("/run") && done()));
await append("while (cost === 2);");
await shows("#run", /Stop/);
await page.click("#run");
await shows("#status", /Stopped/);

// Even a page that opens on a runaway has its controls.
await page.reload();
await shows("#run", /Stop/);
await page.waitForSelector("[data-name=cost] [type=range]");
await page.focus("[data-name=cost] [type=range]");
await Promise.all([cancelled(), press("ArrowRight")]);
await shows("#reproduce", /-p cost=3/);
await settled();
assert.equal(await text("#run"), "Run");
"##;
    on_page("beat.mjs --max-operations 1000000000000000 --max-callback-seconds 100000", "", script);
}
