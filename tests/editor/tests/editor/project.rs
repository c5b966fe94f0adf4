//! A user's package, which depends on this checkout.

use std::fs;
use std::path::{Path, PathBuf};

/// Writes the package `game` in a folder of this `name`, with the workspace's locked versions.
pub fn create(name: &str, source: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    let root = root.unwrap();
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let manifest = format!(
        "[package]\nname = 'game'\nedition = '2024'\n\n\
         [dependencies]\npool-core = {{ path = {:?} }}\n\n\
         [workspace]\n",
        root.join("pool-core"),
    );
    fs::create_dir_all(project.join("src")).unwrap();
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::write(project.join("src/lib.rs"), source).unwrap();
    fs::copy(root.join("Cargo.lock"), project.join("Cargo.lock")).unwrap();
    project
}
