//! The glue is embedded by its folder, so a new file there has to start a build too.

fn main() {
    println!("cargo::rerun-if-changed=src/apis");
}
