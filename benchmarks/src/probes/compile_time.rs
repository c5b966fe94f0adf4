//! `cargo check` of 200 types that derive `Poolable`, against the same with serde's `Serialize`.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;

use super::{cargo, package_dir, run, scratch_dir};
use crate::harness::markdown::{figure, print_table, target};
use crate::harness::median;

const TYPES: usize = 200;
const ROUNDS: usize = 3;

const MANIFEST: &str = r#"
[workspace]

[package]
name = "compile-time"
edition = "2024"

[dependencies]
pool-core = { path = "../../../pool-core", features = ["serde"] }
serde = { version = "1", features = ["derive"] }
"#;

/// Each field, after its rule.
type Fields = [(&'static str, &'static str); 8];

const FLAT: Fields = [
    ("#[reset = 100]", "health: u32"),
    ("#[reset = 3.0]", "lifetime: f32"),
    ("#[reset([0.0; 3])]", "position: [f32; 3]"),
    ("#[reset]", "visible: bool"),
    ("#[reset]", "target: Option<u32>"),
    ("#[reset]", "name: String"),
    ("#[reset]", "hits: Vec<u32>"),
    ("#[keep]", "sprite: u64"),
];

/// The rules that write the most code: a second struct, hooks, a template and a limit.
const WHOLE: Fields = [
    ("#[reset(template)]", "health: u32"),
    ("#[reset = 3.0]", "lifetime: f32"),
    ("#[reset(required)]", "position: [f32; 3]"),
    ("#[reset]", "visible: bool"),
    ("#[reset(nested)]", "buffs: pool_core::PoolVec<String>"),
    ("#[reset(required, by_ref)]", "name: String"),
    ("#[reset(clear, max_capacity = 64)]", "hits: Vec<u32>"),
    ("#[keep]", "sprite: u64"),
];

pub fn report() -> Result<()> {
    let package = scratch_dir("compile-time");
    fs::create_dir_all(package.join("src"))?;
    fs::write(package.join("Cargo.toml"), MANIFEST)?;
    fs::copy(package_dir().join("Cargo.lock"), package.join("Cargo.lock"))?;
    // Builds the dependencies.
    check(&package, "")?;

    let rows = [
        row(&package, "structs of 8 fields", |ours| {
            structure(&FLAT, ours)
        })?,
        row(&package, "structs of 8 fields, with arguments", |ours| {
            structure(&WHOLE, ours)
        })?,
        row(&package, "enums of 4 variants", enumeration)?,
    ];
    print_table(
        "`cargo check`, not incremental, with dependencies built: ms",
        &["Workload", "Poolable", "Serialize", "Ratio", "Target"],
        &rows,
    );
    Ok(())
}

/// `item` declares a type named `Object`, with our attributes if it is given `true`.
fn row(package: &Path, what: &str, item: impl Fn(bool) -> String) -> Result<Vec<String>> {
    let source = |derive: &str, item: String| -> String {
        let numbered = |n| {
            format!(
                "#[derive({derive})] {}\n",
                item.replace("Object", &format!("Object{n}"))
            )
        };
        (0..TYPES).map(numbered).collect()
    };
    let sources = [
        source("pool_core::Poolable", item(true)),
        source("serde::Serialize", item(false)),
    ];
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (source, samples) in sources.iter().zip(&mut samples) {
            samples.push(check(package, source)?);
        }
    }
    let [ours, serde] = samples.map(median);
    Ok(vec![
        format!("{TYPES} {what}"),
        figure(ours),
        figure(serde),
        format!("**{:.2}**", serde / ours),
        target(1.0, serde / ours),
    ])
}

fn declare(fields: &[(&str, &str)], vis: &str, ours: bool) -> String {
    let declare = |&(rule, field)| format!("{} {vis} {field},", if ours { rule } else { "" });
    fields.iter().map(declare).collect()
}

fn structure(fields: &Fields, ours: bool) -> String {
    format!("pub struct Object {{ {} }}", declare(fields, "pub", ours))
}

fn enumeration(ours: bool) -> String {
    let option = if ours {
        "#[poolable(keep_variant)]"
    } else {
        ""
    };
    let variant = |(n, fields)| format!("Variant{n} {{ {} }},", declare(fields, "", ours));
    let variants = String::from_iter(FLAT.chunks(2).enumerate().map(variant));
    format!("{option} pub enum Object {{ {variants} }}")
}

/// Returns milliseconds.
fn check(package: &Path, source: &str) -> Result<f64> {
    fs::write(package.join("src/lib.rs"), source)?;
    let start = Instant::now();
    run(cargo("check", package).env("CARGO_INCREMENTAL", "0"))?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}
