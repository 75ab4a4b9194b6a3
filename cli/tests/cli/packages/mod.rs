//! Real packages from npm. Each file in `drivers/` uses one, and `NAME.expected` is what it prints on real Node 24.
//! A `NAME.page.js` is bundled with esbuild, and its output is that of real Chromium within 1 s.

use std::path::Path;
use std::process::Command;

use crate::support::Sandbox;

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs npm"]
fn every_driver_prints_what_it_does_on_the_real_runtime() {
    let (sandbox, drivers) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/packages/drivers"));
    let mut names: Vec<_> =
        drivers.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names.iter().for_each(|name| _ = std::fs::copy(drivers.join(name), sandbox.path(name)).unwrap());
    succeed(
        Command::new("npm")
            .args(["install", "--no-package-lock", "--no-audit", "--no-fund"])
            .current_dir(sandbox.path("")),
    );
    names.retain(|name| !name.ends_with(".expected") && name != "package.json");
    assert!(names.len() >= 11);
    let complaint = |name: &String| {
        let mut arguments = format!("{name} --host node24");
        if name.ends_with(".page.js") {
            let flags = [
                name,
                "--bundle",
                "--sourcemap",
                "--define:process.env.NODE_ENV=\"production\"",
                "--outfile=bundle.js",
            ];
            succeed(
                Command::new(sandbox.path("node_modules/.bin/esbuild"))
                    .args(flags)
                    .current_dir(sandbox.path("")),
            );
            arguments = "bundle.js --host chromium --until 1s".to_owned();
        }
        let output = sandbox.loopsim(&format!("run {arguments} --no-files")).output().unwrap();
        let expected =
            std::fs::read(sandbox.path(&format!("{}.expected", name.split('.').next().unwrap()))).unwrap();
        let [printed, said] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        (output.stdout != expected || !output.status.success())
            .then(|| format!("{name} printed:\n{printed}{said}"))
    };
    let complaints: Vec<_> = names.iter().filter_map(complaint).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}
