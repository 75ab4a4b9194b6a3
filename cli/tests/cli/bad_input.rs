//! Mistakes get a file, a line and a cause.

use predicates::str::contains;

use crate::support::{Sandbox, assert_refused};

#[test]
fn a_mistake_in_rhai_names_its_line_and_the_fix() {
    let cases = [
        ("let x = (1 + ;", "never closed"),
        ("let x = 1 +;", "syntax error"),
        ("setTimeout(|| 1, 5);", "did you mean `set_timeout`?"),
        ("set_timeout(() => 1, 5);", "no arrow functions"),
        ("console.log(1);", "write `print(x)`"),
        ("log(\"a\");", "write `print(x)`"),
        ("print('text');", "double quotes"),
        ("print([1].length);", "write `x.len()`"),
        ("let o = {a: 1};", "write `#{ key: value }`"),
        ("for (let i = 0; i < 3; i += 1) {}", "for i in 0..n"),
        ("try { } catch (e) { } finally { }", "no `finally`"),
        ("let n = 0; if n { }", "as in `n != 0`"),
        ("print(true ? 1 : 2);", "if a { b } else { c }"),
        ("post_task(|| 1, #{priority: \"high\"});", "one of user-blocking, user-visible, background"),
        ("let n = 1; fn f() { n }", "A `fn` sees no outer variable"),
        ("work(-1);", "zero or more milliseconds, not -1"),
        ("work(0.0 / 0.0);", "not NaN"),
        ("set_timeout(|| work(-1), 1);", "not -1"),
        ("work(1, 2);", "write work(ms)"),
        ("set_timeout(5, || 1);", "needs a function"),
        ("next_tick(|| 1);", "these hosts have it: node24"),
        ("set_timeout(|| { await sleep(1); }, 1);", "needs an async function"),
        ("let name = \"a\"; param(name, 1);", "literal name"),
        ("queue_task(\"network\", || 1);", "did you mean `networking`?"),
        ("let list = [1]; list.retain(|n| n < list.len());", "Copy it first"),
    ];
    for (line, cause) in cases {
        assert_refused("a.rhai", &format!("// About\n{line}\n"), "", 2, &["a.rhai:2", cause]);
    }
}

#[test]
fn a_mistake_in_javascript_names_its_line_and_cannot_be_caught() {
    let cases = [
        ("let x = (1 + ;", "", "SyntaxError"),
        ("try { sim.work(NaN); } catch {}", "", "not NaN"),
        ("sim.wrok(1);", "", "did you mean `sim.work`?"),
        ("process.nextTick(() => {});", "--host chromium", "--host node"),
        ("import fs from 'node:fs';", "--host chromium", "--host node"),
        ("requestAnimationFrame(() => {});", "--host node", "--host chromium"),
        ("indexedDB.open('a');", "", "`indexedDB.open` is not modelled"),
        ("require('fs').watch('a');", "--host node", "`fs.watch` is not modelled"),
        ("require('./missing.js');", "--host node", "Cannot find module './missing.js'"),
    ];
    for (line, flags, cause) in cases {
        assert_refused("a.js", &format!("// About\n{line}\n"), flags, 2, &["a.js:2", cause]);
    }
}

#[test]
fn a_probe_sees_the_real_host_and_a_caught_use_leaves_a_finding() {
    let script = "console.log(typeof XMLHttpRequest, 'indexedDB' in window, typeof Deno);
        try { new XMLHttpRequest(); } catch (error) { console.log(error.code); }";
    let run = Sandbox::with("a.js", script).json("run a.js --host chromium --no-files");
    assert_eq!(run["lines"], serde_json::json!(["function true undefined", "ERR_NOT_MODELLED"]));
    assert_eq!(
        (&run["findings"][0]["kind"], &run["findings"][0]["line"]),
        (&"not-modelled".into(), &2.into())
    );
}

#[test]
fn an_unknown_name_on_the_command_line_gets_the_nearest_one() {
    let script = "param(\"chunk\", 5);";
    assert_refused("a.rhai", script, "-p chunks=1", 2, &["did you mean `chunk`?"]);
    assert_refused("a.rhai", script, "-p chunk=big", 2, &["`big` is not a number"]);
    assert_refused("a.rhai", script, "--host chrome", 2, &["did you mean `chromium`?"]);
    assert_refused(
        "a.rhai",
        script,
        "--host node -p host.poolsize=1",
        2,
        &["did you mean `host.pool_size`?"],
    );
    assert_refused("a.rhai", script, "--host node -p host.pool_size=0", 2, &["from 1 to 1024"]);
    Sandbox::new().loopsim("run timer-drfit").assert().code(2).stderr(contains("`timer-drift`"));
}

#[test]
fn a_fatal_throw_and_a_failed_check_exit_with_one() {
    assert_refused(
        "a.js",
        "\nsetTimeout(() => { throw new Error('boom'); });",
        "--host node",
        1,
        &["a.js:2", "boom"],
    );
    assert_refused("a.rhai", "\nthrow \"boom\";", "", 1, &["a.rhai:2", "boom"]);
    assert_refused("a.rhai", "\ncheck(1 > 2, \"order\");", "", 1, &["a.rhai:2", "check failed: order"]);
    let exited = Sandbox::with("a.js", "process.exit(3);");
    exited.loopsim("run a.js --host node --no-files").assert().success();
    assert_eq!(exited.json("run a.js --host node --no-files")["exit"], 3);
}

#[test]
fn a_misspelt_name_in_javascript_gets_the_nearest_one() {
    assert_refused(
        "a.js",
        "setTimout(() => {});",
        "--host node",
        1,
        &["a.js:1", "did you mean `setTimeout`?"],
    );
    assert_refused("a.js", "work(1);", "", 0, &["a.js:1", "write `sim.work`"]);
}

#[test]
fn a_scenario_reads_nothing_outside_its_folder() {
    let sandbox = Sandbox::with("secret.js", "console.log('secret');");
    sandbox.write("secret.csv", "time\n1\n");
    let absolute = format!("require({:?});", sandbox.path("secret.js"));
    let mut scripts = vec![
        "require('../secret.js');",
        "import('../secret.js');",
        "sim.arrivalsFrom('../secret.csv', () => {});",
        &absolute,
    ];
    sandbox.write("own/a.js", "");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(sandbox.path("secret.js"), sandbox.path("own/link.js")).unwrap();
        scripts.push("require('./link.js');");
    }
    for script in scripts {
        sandbox.write("own/a.js", script);
        sandbox
            .loopsim("run own/a.js --host node --no-files")
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains("outside the scenario's project"));
    }
}
