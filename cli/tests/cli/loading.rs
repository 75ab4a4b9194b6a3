//! Packages, TypeScript and source maps, with small packages that the tests write.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{Sandbox, assert_refused};

fn project(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

fn run(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.json(&format!("run {arguments} --no-files"))
}

fn assert_prints(sandbox: &Sandbox, arguments: &str, lines: &[&str]) {
    let run = run(sandbox, arguments);
    assert_eq!((&run["lines"], &run["error"]), (&json!(lines), &Value::Null), "{arguments}");
}

fn assert_first_finding(run: &Value, file: &str, line: u32, words: &str) {
    let finding = &run["findings"][0];
    assert_eq!((&finding["file"], &finding["line"]), (&file.into(), &line.into()), "{run:#}");
    assert!(finding["message"].as_str().unwrap().contains(words), "{finding}");
}

#[test]
fn exports_and_imports_are_chosen_by_their_conditions() {
    let exports = r#"{"exports": {".": {"browser": "./page.mjs", "import": "./new.mjs", "require": "./old.js"}, "./x/*": "./lib/*.js"}}"#;
    let sandbox = project(&[
        ("package.json", r##"{"imports": {"#own": {"node": "./src/own.js"}}}"##),
        ("src/own.js", "module.exports = 'own';"),
        ("node_modules/dual/package.json", exports),
        ("node_modules/dual/page.mjs", "export default 'page';"),
        ("node_modules/dual/new.mjs", "export default 'new';"),
        ("node_modules/dual/old.js", "module.exports = 'old';"),
        ("node_modules/dual/lib/y.js", "module.exports = __filename;"),
        ("bench/a.mjs", "import it from 'dual'; console.log(it, import.meta.url);"),
        (
            "bench/a.cjs",
            "console.log(require('dual'), require('dual/x/y'), require('#own'), require('../src/own'));
            for (const name of ['dual/old.js', 'peer', '#no']) try { require(name); } catch (e) { console.log(e.code); }",
        ),
    ]);
    assert_prints(&sandbox, "bench/a.mjs --host node", &["new file:///app/bench/a.mjs"]);
    assert_prints(&sandbox, "bench/a.mjs --host chromium", &["page file:///app/bench/a.mjs"]);
    let codes = ["ERR_PACKAGE_PATH_NOT_EXPORTED", "MODULE_NOT_FOUND", "ERR_PACKAGE_IMPORT_NOT_DEFINED"];
    assert_prints(
        &sandbox,
        "bench/a.cjs",
        &[&["old /app/node_modules/dual/lib/y.js own own"], &codes[..]].concat(),
    );
}

#[test]
#[cfg(unix)]
fn the_links_of_workspaces_and_pnpm_are_followed_and_nothing_else_above_the_project() {
    let store = "node_modules/.pnpm";
    let sandbox = project(&[
        ("secret.js", ""),
        ("apps/shop/package.json", "{}"),
        ("apps/shop/a.cjs", "console.log(require('@own/lib'));"),
        ("apps/shop/b.cjs", "require('../../secret.js');"),
        ("packages/lib/package.json", "{}"),
        ("packages/lib/index.js", "module.exports = `lib ${require('outer')}`;"),
        (
            &format!("{store}/outer@1/node_modules/outer/index.js"),
            "module.exports = `outer ${require('inner')}`;",
        ),
        (&format!("{store}/inner@2/node_modules/inner/index.js"), "module.exports = 'inner';"),
    ]);
    for (link, target) in [
        ("apps/shop/node_modules/@own/lib", "packages/lib"),
        ("packages/lib/node_modules/outer", &format!("{store}/outer@1/node_modules/outer")),
        (&format!("{store}/outer@1/node_modules/inner"), &format!("{store}/inner@2/node_modules/inner")),
    ] {
        std::fs::create_dir_all(sandbox.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(link)).unwrap();
    }
    assert_prints(&sandbox, "apps/shop/a.cjs", &["lib outer inner"]);
    sandbox.loopsim("run apps/shop/b.cjs --no-files").assert().code(2).stderr(contains("outside"));
}

#[test]
fn require_loads_an_es_module_where_node_does() {
    let sandbox = project(&[
        ("plain.mjs", "export default 1; export const two = 2;"),
        ("waits.mjs", "await 0;"),
        ("circle.mjs", "import './back.cjs';"),
        ("back.cjs", "require('./circle.mjs');"),
        (
            "a.cjs",
            "for (const name of ['plain', 'waits', 'circle'])
                try { console.log(JSON.stringify(require(`./${name}.mjs`), ['default', 'two'])); }
                catch (e) { console.log(e.code); }",
        ),
    ]);
    let lines = [r#"{"default":1,"two":2}"#, "ERR_REQUIRE_ASYNC_MODULE", "ERR_REQUIRE_CYCLE_MODULE"];
    assert_prints(&sandbox, "a.cjs --host node22", &lines);
    assert_prints(&sandbox, "a.cjs --host node18", &["ERR_REQUIRE_ESM"; 3]);
}

#[test]
fn an_es_module_sees_the_names_of_commonjs_and_a_missing_one_is_placed() {
    let sandbox = project(&[
        ("inner.cjs", "exports.a = 1; Object.defineProperty(exports, 'b', { value: 2 }); // exports.no = 3"),
        ("outer.cjs", "const c = 3; module.exports = { ...require('./inner.cjs'), c };"),
        (
            "a.mjs",
            "import * as all from './outer.cjs'; import { createRequire } from 'node:module';
            console.log(Object.keys(all).join(), all.c, createRequire(import.meta.url)('./inner.cjs').b);",
        ),
        ("b.mjs", "// About\nimport { no } from './inner.cjs';"),
        ("c.mjs", "import './d.mjs';"),
        ("d.mjs", "// 'absent'\n\nimport 'absent';"),
    ]);
    assert_prints(&sandbox, "a.mjs --host node", &["a,b,c,default 3 2"]);
    sandbox.loopsim("run b.mjs --host node --no-files").assert().code(2).stderr(contains("b.mjs:2"));
    sandbox.loopsim("run c.mjs --host node --no-files").assert().code(2).stderr(contains("d.mjs:3"));
    assert_refused("a.mjs", "\nimport { nope } from 'events';", "--host node", 2, &["a.mjs:2", "'nope'"]);
}

#[test]
fn typescript_runs_with_its_lines() {
    let main = "import { Kind, type Job } from './jobs.js';
        interface Unused { a: number }

        class Runner { constructor(private readonly job: Job) {} run() { sim.work(this.job.ms); } }
        const ms = sim.param('ms', 80) as number;
        setTimeout((): void => new Runner({ ms }).run());
        console.log(Kind.Slow, new Error('here').stack);";
    let sandbox = project(&[
        ("package.json", r#"{"type": "commonjs"}"#),
        ("jobs.ts", "export enum Kind { Fast, Slow }\nexport interface Job { ms: number }"),
        ("a.ts", main),
    ]);
    let run = run(&sandbox, "a.ts --host node -p ms=90");
    assert_first_finding(&run, "a.ts", 6, "the callback at line 6 held the thread for 90");
    assert!(
        run["lines"][0] == "1 Error: here" && run["lines"][1].as_str().unwrap().contains("a.ts:7:"),
        "{run}"
    );
    assert_refused("a.ts", "type A = 1;\n\nlet a: = 1;", "", 2, &["a.ts:3", "SyntaxError"]);
    assert_refused("a.ts", &"(".repeat(20_000), "", 2, &["a.ts:1"]);
}

#[test]
fn a_source_map_gives_the_users_files_lines_and_names() {
    // Its last two tokens are `t`, which was `slowRender` at line 10, and `setTimeout` at line 20.
    let code = "function t(){sim.work(80)}setTimeout(t);\n//# sourceMappingURL=";
    let map =
        r#"{"version":3,"sources":["../src/app.js"],"names":["slowRender"],"mappings":"AASA,SAASA,iBAUT"}"#;
    let map =
        &map.replace('}', &format!(",\"sourcesContent\":[\"{}schedule(slowRender);\"]}}", "\\n".repeat(19)));
    let inline = "eyJ2ZXJzaW9uIjozLCJzb3VyY2VzIjpbIi4uL3NyYy9hcHAuanMiXSwibmFtZXMiOlsic2xvd1JlbmRlciJdLCJtYXBwaW5ncyI6IkFBU0EsU0FBU0EsaUJBVVQifQ==";
    let sandbox = project(&[
        ("dist/a.js", &format!("{code}a.js.map")),
        ("dist/a.js.map", map),
        ("dist/b.js", &format!("{code}data:application/json;base64,{inline}\n")),
    ]);
    for arguments in ["dist/a.js --host node", "dist/a.js --host chromium", "dist/b.js"] {
        assert_first_finding(&run(&sandbox, arguments), "src/app.js", 20, "`slowRender`");
    }
    sandbox.loopsim("run dist/a.js --out out").assert().success();
    let page = std::fs::read_to_string(sandbox.path("out/report.html")).unwrap();
    assert!(page.contains("app.js:20</span> schedule(slowRender);") && !page.contains("function t()"));
}

#[test]
fn the_users_nearest_frame_is_blamed_before_a_librarys() {
    let library = "const deep = (n, job) => (n ? deep(n - 1, job) : job());
        exports.later = (job) => setTimeout(function flush() { deep(20, job); });";
    let sandbox = project(&[
        ("node_modules/queue/index.js", library),
        (
            "a.cjs",
            "const cpu = (ms) => sim.work(ms);\nfunction render() {\n  cpu(80);\n}\nrequire('queue').later(render);",
        ),
    ]);
    assert_first_finding(&run(&sandbox, "a.cjs"), "a.cjs", 3, "`render`");
}

#[test]
fn a_page_is_told_how_to_bundle_commonjs_and_ignores_its_packages_type() {
    let sandbox = project(&[
        ("package.json", r#"{"type": "commonjs"}"#),
        ("node_modules/old/index.js", "module.exports = 1;"),
        ("one.js", "export default 1;"),
        ("a.js", "import one from './one.js'; console.log(one);"),
        ("b.js", "import one from 'old';"),
    ]);
    assert_prints(&sandbox, "a.js --host chromium", &["1"]);
    sandbox
        .loopsim("run b.js --host chromium --no-files")
        .assert()
        .code(2)
        .stderr(contains("npx esbuild b.js --bundle"));
}

#[test]
fn an_error_in_a_pages_main_script_is_the_first_thing_said() {
    for name in ["a.js", "a.mjs"] {
        let sandbox =
            Sandbox::with(name, "setTimeout(() => sim.work(500), 1); setTimeout(() => {}, 2);\nnull.a;");
        assert_first_finding(&run(&sandbox, name), name, 2, "TypeError");
        let said = sandbox.loopsim(&format!("run {name} --no-files")).output().unwrap().stderr;
        assert!(
            String::from_utf8(said).unwrap().lines().next().unwrap().contains("uncaught-error"),
            "{name}"
        );
    }
}

#[test]
fn a_large_json_module_loads_and_is_no_uncosted_work() {
    let text = format!("[{}0]", format!("\"{}\",", "x".repeat(997)).repeat(20_000));
    let run = run(
        &project(&[("big.json", &text), ("a.cjs", "console.log(require('./big.json').length);")]),
        "a.cjs",
    );
    assert_eq!((&run["lines"], &run["findings"]), (&json!(["20001"]), &json!([])));
}

#[test]
fn a_sweep_notices_a_changed_package_but_not_a_new_one() {
    let sandbox = project(&[
        ("package.json", "{}"),
        ("node_modules/cost/package.json", r#"{"main": "a.js"}"#),
        ("node_modules/cost/a.js", "module.exports = 1;"),
        ("node_modules/cost/b.js", "module.exports = 2;"),
        ("s.cjs", "sim.record('cost', require('cost'));"),
    ]);
    let sweep = |reps| sandbox.loopsim(&format!("sweep s.cjs --out out --reps {reps}")).assert();
    sweep(1).success();
    sandbox.write("package.json", r#"{"dependencies": {"other": "1"}}"#);
    sweep(2).success();
    sandbox.write("node_modules/cost/package.json", r#"{"main": "b.js"}"#);
    sweep(3).code(2).stderr(contains("cost"));
    sandbox.write("node_modules/cost/package.json", r#"{"main": "a.js"}"#);
    sandbox.write("node_modules/cost/a.js", "module.exports = 3;");
    sweep(3).code(2).stderr(contains("node_modules/cost/a.js"));
}

#[test]
fn only_real_calls_of_sim_param_are_parameters() {
    let script = "/* sim.param('comment', 1) */ const text = \"sim.param('text', 1)\";
        const app = { param() {} }; app.param('id', () => {}); sim.param('rate', -2.5); sim.param(`kind`, 'a');";
    assert_eq!(run(&Sandbox::with("a.js", script), "a.js")["params"], json!({ "rate": -2.5, "kind": "a" }));
    assert_refused("a.js", script, "-p id=1", 2, &["unknown parameter"]);
}

#[test]
fn stack_traces_are_v8s() {
    let script = "function make() { const holder = { name: 'Own', message: 'm' }; Error.captureStackTrace(holder, make); return holder; }
        function caller() { return make(); }
        console.log(caller().stack.split('\\n', 2).join().replace(/:\\d+\\)/, ')'));
        Error.prepareStackTrace = (error, sites) => sites;
        const [site] = caller().stack;
        console.log(site.getFunctionName(), site.getFileName() === __filename, site.getLineNumber(), site.isEval());
        setTimeout(() => sim.work(80));";
    let run = run(&Sandbox::with("a.cjs", script), "a.cjs");
    assert_eq!(run["lines"], json!(["Own: m,    at caller (a.cjs:2)", "caller true 2 false"]));
    assert_first_finding(&run, "a.cjs", 7, "held the thread");
}

#[test]
fn the_last_match_of_a_regular_expression_is_kept() {
    let script =
        "/(y+)-(M+)/.test('a yy-M b'); console.log(RegExp.$1, RegExp.lastMatch, RegExp.rightContext.length);";
    assert_prints(&Sandbox::with("a.js", script), "a.js", &["yy yy-M 2"]);
}

#[test]
fn the_default_locale_is_modelled_and_any_other_is_named() {
    let script = "console.log([...'zéBbAa_1'].sort((a, b) => a.localeCompare(b)).join(''), 'a10'.localeCompare('a9', 'en', { numeric: true }));
        console.log((1234.5678).toLocaleString(), (1.005).toLocaleString('en-US', { maximumFractionDigits: 2 }), 12345n.toLocaleString());";
    assert_prints(&Sandbox::with("a.js", script), "a.js", &["_1aAbBéz 1", "1,234.568 1.01 12,345"]);
    assert_refused(
        "a.js",
        "new Date().toLocaleTimeString('en-US', { timeZone: 'Asia/Tokyo' });",
        "",
        2,
        &["Asia/Tokyo"],
    );
    assert_refused("a.cjs", "process.env.TZ = 'Asia/Tokyo';", "", 2, &["Asia/Tokyo"]);
    assert_refused("a.js", "'a'.localeCompare('b', 'sv');", "", 2, &["`sv`"]);
}

#[test]
fn a_line_of_another_file_is_explained_with_that_file() {
    let sandbox = project(&[
        ("a.cjs", "require('./hog.cjs');\nsetTimeout(function victim() {}, 10);"),
        ("hog.cjs", "\n\nsetTimeout(function hog() { sim.work(80); }, 5);"),
    ]);
    let explained = sandbox.loopsim("why a.cjs --no-files").assert();
    explained.stdout(contains("`victim` (line 2)")).stdout(contains("`hog` (line 3 of hog.cjs)"));
}

#[test]
fn jsx_stays_in_the_browser_and_is_told_of_the_bundler() {
    let sandbox = project(&[
        ("app.jsx", "import react from 'react';\ndocument.title = react;"),
        ("node_modules/react/index.js", "module.exports = process.env.NODE_ENV;"),
    ]);
    sandbox.loopsim("run app.jsx --no-files").assert().code(2).stderr(contains("esbuild app.jsx"));
}
