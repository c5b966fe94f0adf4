//! The user's own rustdoc, which needs no rust-analyzer.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use crate::project;

const SOURCE: &str = r#"
    #![allow(non_upper_case_globals)]
    pub use pool_core::{LocalPool, Poolable, SharedPool, pool};

    /// Must not be taken for a parameter.
    pub static template: u8 = 0;

    /// Must not be hidden by one.
    pub const fn f() -> usize { 1 }

    #[derive(Clone, Default, Poolable)]
    pub struct Bullet(#[reset(template)] u8);

    #[derive(Poolable)]
    struct Private;

    #[derive(Poolable)]
    #[poolable(clone)]
    pub struct Enemy<T: Clone> {
        #[reset(required, by_ref)] name: String,
        #[reset(required, by_ref)] loot: Vec<T>,
        #[reset(required, by_ref)] skin: std::path::PathBuf,
    }

    pool! {
        pub Bullets<Bullet> { max: 512 }
        pub Opaque<Private>;
        pub Rows<Vec<[u8; f()]>> { max: f() }
        /// The user's words.
        pub static SHARED<Bullet>;
        pub thread_local LOCAL<Bullet>;
    }

    macro_rules! declare {
        () => { pool! { pub static RENAMED<Bullet> { crate: $crate::renamed } } };
    }
    pub use pool_core as renamed;
    declare!();
"#;

/// The text of the page about the item, without the impls that every type gets.
fn page(name: &str) -> String {
    static DOCS: LazyLock<std::path::PathBuf> = LazyLock::new(|| {
        let project = project::create("rustdoc", SOURCE);
        let output = Command::new(env!("CARGO"))
            .args(["doc", "--no-deps", "-p", "game", "--target-dir", "target"])
            .env("RUSTDOCFLAGS", "-D warnings")
            .current_dir(&project)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        project.join("target/doc/game")
    });
    let html = fs::read_to_string(DOCS.join(format!("{name}.html"))).unwrap();
    let main = html.split_once("<main>").unwrap().1;
    let own = main.split("Auto Trait Implementations").next().unwrap();
    let text = own
        .split('<')
        .map(|tag| tag.split_once('>').map_or(tag, |(_, text)| text));
    let text = String::from_iter(text);
    text.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&")
}

#[track_caller]
fn shows(name: &str, wanted: &[&str]) {
    let page = page(name);
    for text in wanted {
        assert!(page.contains(text), "no `{text}` in:\n{page}");
    }
    for internal in [
        "__",
        "PoolOf",
        "DefaultSource",
        "for<",
        "ByRefRule",
        "impl Rules",
        "Derived",
    ] {
        assert!(!page.contains(internal), "`{internal}` in:\n{page}");
    }
}

#[test]
#[ignore = "run .ci/editor"]
fn a_declared_type() {
    shows(
        "struct.Bullets",
        &[
            "pub fn from_template(template: Bullet) -> Self",
            "factory: impl Fn() -> Bullet",
            "type Target = Pool<Bullet>",
            "Methods from Deref<Target = Pool<Bullet>>",
            "pub fn spawn(",
            "type IntoIter = IterMut<'a, Bullet>",
        ],
    );
    shows("struct.Opaque", &["pub fn spawn("]);
}

#[test]
#[ignore = "run .ci/editor"]
fn statics() {
    shows(
        "static.SHARED",
        &[
            "SHARED: LazyLock<SharedPool<Bullet>>",
            "words.",
            "acquire_with",
        ],
    );
    shows(
        "static.RENAMED",
        &["RENAMED: LazyLock<SharedPool<Bullet>>", "acquire_with"],
    );
    shows(
        "static.LOCAL",
        &["acquire_from(args)", "&Rc<LocalPool<Bullet>>"],
    );
}

#[test]
#[ignore = "run .ci/editor"]
fn derived_impls_and_arguments() {
    shows(
        "struct.Bullet",
        &["fn reset_from(&mut self, template: &Self)"],
    );
    shows("struct.Enemy", &["source: &Self", "args: Self::Args<'a>"]);
    shows(
        "struct.EnemyArgs",
        &[
            "name: &'a str",
            "loot: &'a [T]",
            "skin: &'a <PathBuf as Deref>::Target",
        ],
    );
}
