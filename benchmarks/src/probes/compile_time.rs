//! `cargo check` of 200 structs that derive `Poolable`, against the same with serde's `Serialize`.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;

use super::{cargo, package_dir, run, scratch_dir};
use crate::harness::markdown::{figure, print_table, target};
use crate::harness::median;

const STRUCTS: usize = 200;
const ROUNDS: usize = 3;

const MANIFEST: &str = r#"
[workspace]

[package]
name = "compile-time"
edition = "2024"

[dependencies]
pool-core = { path = "../../../pool-core" }
serde = { version = "1", features = ["derive"] }
"#;

/// Each field, after its rule.
const FIELDS: [(&str, &str); 8] = [
    ("#[reset = 100]", "health: u32"),
    ("#[reset = 3.0]", "lifetime: f32"),
    ("#[reset([0.0; 3])]", "position: [f32; 3]"),
    ("#[reset]", "visible: bool"),
    ("#[reset]", "target: Option<u32>"),
    ("#[reset]", "name: String"),
    ("#[reset]", "hits: Vec<u32>"),
    ("#[keep]", "sprite: u64"),
];

pub fn report() -> Result<()> {
    let package = scratch_dir("compile-time");
    fs::create_dir_all(package.join("src"))?;
    fs::write(package.join("Cargo.toml"), MANIFEST)?;
    fs::copy(package_dir().join("Cargo.lock"), package.join("Cargo.lock"))?;
    // Builds the dependencies.
    check(&package, "")?;

    let with_rules = FIELDS.map(|(rule, field)| format!("{rule} pub {field},"));
    let without = FIELDS.map(|(_, field)| format!("pub {field},"));
    let sources = [
        source("pool_core::Poolable", &with_rules.concat()),
        source("serde::Serialize", &without.concat()),
    ];
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (source, samples) in sources.iter().zip(&mut samples) {
            samples.push(check(&package, source)?);
        }
    }
    let [ours, serde] = samples.map(median);
    print_table(
        "`cargo check`, not incremental, with dependencies built: ms",
        &["Workload", "Poolable", "Serialize", "Ratio", "Target"],
        &[vec![
            format!("{STRUCTS} structs of {} fields", FIELDS.len()),
            figure(ours),
            figure(serde),
            format!("**{:.2}**", serde / ours),
            target(1.0, serde / ours),
        ]],
    );
    Ok(())
}

fn source(derive: &str, fields: &str) -> String {
    let item = |n| format!("#[derive({derive})] pub struct Object{n} {{ {fields} }}\n");
    (0..STRUCTS).map(item).collect()
}

/// Returns milliseconds.
fn check(package: &Path, source: &str) -> Result<f64> {
    fs::write(package.join("src/lib.rs"), source)?;
    let start = Instant::now();
    run(cargo("check", package).env("CARGO_INCREMENTAL", "0"))?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}
