//! Builds the UI with npm, so that a plain `cargo build` gives working binaries.

use std::{env, error::Error, fs, path::Path, process::Command};

fn main() -> Result<(), Box<dyn Error>> {
    for input in ["src", "index.html", "vite.config.ts", "../icons/icon.svg", "../package-lock.json"] {
        println!("cargo::rerun-if-changed={input}");
    }
    for language in fs::read_dir("../locales")? {
        let screens = language?.path().join("screens");
        if screens.is_dir() {
            println!("cargo::rerun-if-changed={}", screens.display());
        }
    }
    let changed = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if changed("../node_modules/.package-lock.json") < changed("../package-lock.json") {
        npm(&["ci", "--include=dev", "--no-audit", "--no-fund"])?;
    }
    let dist = Path::new(&env::var("OUT_DIR")?).join("dist");
    npm(&["run", "build", "--", "--emptyOutDir", "--outDir", &dist.to_string_lossy()])
}

fn npm(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).current_dir("..").status();
    match status.map_err(|error| format!("Building the UI needs Node 20.19 or later with npm: {error}"))? {
        status if status.success() => Ok(()),
        status => Err(format!("npm {} failed: {status}", arguments.join(" ")).into()),
    }
}
