//! Uses a page in a real browser, with real input. It needs Node, the browser, and `npm install --prefix .ci`.

use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;

/// Opens `page`, a file or a workbench's address, and runs `script` in Node, as the body of an async function with Puppeteer's `page` and the
/// helpers of `drive.mjs`. Gives what it returns. An error in the page fails the test.
///
/// `setup` may hold the words `phone` (390 px wide, with touch), `dark` and `firefox`.
pub fn drive(page: &Path, setup: &str, script: &str) -> Value {
    let output = Command::new("node")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/browser/drive.mjs"))
        .arg(page)
        .args(setup.split_whitespace())
        .write_stdin(script)
        .timeout(Duration::from_secs(300))
        .output()
        .expect("node is on the PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).expect("the driver prints JSON")
}
