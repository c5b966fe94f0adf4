//! Instructions per spawn and release as a pool gets larger, counted by callgrind.

use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use pool_core::{Growth, Policy, Pool, PoolHandle};

use super::{run, scratch_dir};
use crate::harness::markdown::{figure, print_table};
use crate::objects::Plain;
use crate::pool::stores::{Store, fixed};

const SIZES: [usize; 4] = [1_000, 10_000, 100_000, 1_000_000];
const GROWTHS: [&str; 2] = ["prewarmed", "Step(1)"];
/// Each column's name, and the function that callgrind counts for it.
const PHASES: [(&str, &str); 2] = [("Spawn", "spawn_each"), ("Release", "release_each")];

pub fn report() -> Result<()> {
    if Command::new("valgrind").arg("--version").output().is_err() {
        println!("\nInstruction counts skipped: valgrind is not installed.");
        return Ok(());
    }
    let mut header = vec!["Objects".to_owned()];
    let mut rows = SIZES.map(|size| vec![size.to_string()]);
    for growth in GROWTHS {
        for (phase, function) in PHASES {
            header.push(format!("{phase}, {growth}"));
            for (row, size) in rows.iter_mut().zip(SIZES) {
                row.push(figure(count(function, growth, size)? as f64 / size as f64));
            }
        }
    }
    print_table(
        "Filling and emptying a pool: instructions per object",
        &header,
        &rows,
    );
    Ok(())
}

fn count(function: &str, growth: &str, size: usize) -> Result<u64> {
    let directory = scratch_dir("callgrind");
    fs::create_dir_all(&directory)?;
    run(Command::new("valgrind")
        .current_dir(&directory)
        .args(["--quiet", "--tool=callgrind", "--callgrind-out-file=out"])
        .arg(format!("--toggle-collect=*::{function}"))
        .arg(env::current_exe()?)
        .args(["--fill", growth, &size.to_string()]))?;
    let profile = fs::read_to_string(directory.join("out"))?;
    let total = profile
        .lines()
        .find_map(|line| line.strip_prefix("totals:"));
    let total = total.context("callgrind wrote no total")?.trim().parse()?;
    ensure!(
        total > 0,
        "callgrind did not find `{function}`: is the binary stripped?"
    );
    Ok(total)
}

/// What runs under callgrind.
pub fn fill_and_empty(growth: &str, size: &str) -> Result<()> {
    let size = size.parse().context("OBJECTS must be a whole number")?;
    let policy = match growth {
        "prewarmed" => fixed(size),
        "Step(1)" => Policy::new().prewarm(0).growth(Growth::Step(1)).max(size),
        _ => bail!("GROWTH must be one of {GROWTHS:?}"),
    };
    let mut pool = Pool::new("scale", policy)?;
    let mut handles = vec![None; size];
    spawn_each(&mut pool, &mut handles);
    fastrand::Rng::with_seed(5).shuffle(&mut handles);
    release_each(&mut pool, &handles);
    ensure!(pool.free() == size, "some objects were not released");
    Ok(())
}

#[inline(never)]
fn spawn_each(pool: &mut Pool<Plain>, handles: &mut [Option<PoolHandle<Plain>>]) {
    for (id, handle) in (0..).zip(handles) {
        *handle = Some(Store::spawn(pool, id, 1));
    }
}

#[inline(never)]
fn release_each(pool: &mut Pool<Plain>, handles: &[Option<PoolHandle<Plain>>]) {
    for &handle in handles.iter().flatten() {
        pool.release(handle);
    }
}
