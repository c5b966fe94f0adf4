//! Measurements that take another process. Each prints its own table.

mod compile_time;
pub mod instructions;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub struct Probe {
    pub name: &'static str,
    pub run: fn() -> Result<()>,
}

pub const ALL: [Probe; 5] = [
    Probe {
        name: "shooter",
        run: shooter,
    },
    Probe {
        name: "memory",
        run: memory,
    },
    Probe {
        name: "instructions",
        run: instructions::report,
    },
    Probe {
        name: "compile-time",
        run: compile_time::report,
    },
    Probe {
        name: "mimalloc",
        run: mimalloc,
    },
];

pub fn package_dir() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn scratch_dir(name: &str) -> PathBuf {
    package_dir().join("target").join(name)
}

fn cargo(subcommand: &str, package: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args([subcommand, "--quiet", "--manifest-path"]);
    command.arg(package.join("Cargo.toml"));
    command
}

fn run(command: &mut Command) -> Result<()> {
    let status = command
        .status()
        .with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}

/// A binary of its own, because its counting allocator would tax every timing.
fn memory() -> Result<()> {
    run(cargo("run", package_dir()).args(["--release", "--bin", "memory"]))
}

fn shooter() -> Result<()> {
    run(cargo("run", package_dir()).args(["--release", "--bin", "shooter"]))
}

/// Reruns what allocates, in a second build that leaves this one in place.
fn mimalloc() -> Result<()> {
    let rerun = |arguments: &[&str]| {
        run(cargo("run", package_dir())
            .args(["--release", "--features", "mimalloc", "--target-dir"])
            .arg(scratch_dir("mimalloc"))
            .args(arguments))
    };
    rerun(&["--", "/heap", "shared/", "decode/"])?;
    rerun(&["--bin", "shooter"])
}
