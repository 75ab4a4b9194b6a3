//! The npm packages, packed from this build and installed in an empty project.

use std::path::Path;

use assert_cmd::Command;

use crate::support::Sandbox;

#[test]
#[ignore = "needs node, npm and `npm install --prefix .ci`"]
fn the_packed_tarballs_work_in_an_empty_project_without_rust() {
    let (root, project) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap(), Sandbox::with("package.json", "{}"));
    let mut pack = Command::new(root.join("scripts/pack-npm.sh"));
    pack.arg(project.path("packed")).arg(env!("CARGO_BIN_EXE_loopsim")).assert().success();
    assert_eq!(project.path("packed").read_dir().unwrap().count(), 2);
    for name in ["installed.test.mjs", "usage.mts"] {
        std::fs::copy(root.join("npm/test").join(name), project.path(name)).unwrap();
    }

    let path = std::env::var_os("PATH").unwrap();
    let has_no_rust =
        |folder: &std::path::PathBuf| ["cargo", "loopsim"].iter().all(|name| !folder.join(name).exists());
    let path = std::env::join_paths(std::env::split_paths(&path).filter(has_no_rust)).unwrap();
    let script = "npm install --offline --no-audit --no-fund ./packed/*.tgz
        npx --offline --no loopsim run timer-drift
        test -s out/timer-drift/drift.svg
        node --test installed.test.mjs";
    let mut shell = Command::new("bash");
    shell.args(["-ec", script]).current_dir(project.path("")).env("PATH", path).env_remove("LOOPSIM_BINARY");
    shell.env("TSC", root.join(".ci/node_modules/typescript/bin/tsc")).assert().success();
}
