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

    #[derive(pool_core::restorable::Restorable)]
    pub struct World {
        /// Flies before [`Self::frame`].
        #[restore(nested)] pub bullets: Bullets,
        #[restore(clone)] pub frame: u32,
    }

    macro_rules! declare {
        () => { pool! { pub static RENAMED<Bullet> { crate: $crate::renamed } } };
    }
    pub use pool_core as renamed;
    declare!();

    pub fn greet(_: &str) {}
"#;

/// To scrape an example, rustdoc checks its functions' bodies, and so all that the macros write.
const EXAMPLE: &str = r#"
    use pool_core::{Poolable, pool};

    #[derive(Default, Poolable)]
    struct Enemy { #[reset(required, by_ref)] name: String }

    pool! { Enemies<Enemy>; static SHARED<Enemy>; thread_local LOCAL<Enemy>; }

    fn main() {
        let args = || EnemyArgs { name: "orc" };
        let mut enemies = Enemies::new();
        let orc = enemies.spawn_from(args()).unwrap();
        game::greet(&enemies[orc].name);
        game::greet(&SHARED.acquire_from(args()).unwrap().name);
        game::greet(&LOCAL.acquire_from(args()).unwrap().name);
    }
"#;

/// The text of the page about the item, without the impls that every type gets.
fn page(name: &str) -> String {
    static DOCS: LazyLock<std::path::PathBuf> = LazyLock::new(|| {
        let project = project::create("rustdoc", SOURCE);
        fs::create_dir_all(project.join("examples")).unwrap();
        fs::write(project.join("examples/play.rs"), EXAMPLE).unwrap();
        let output = Command::new(env!("CARGO"))
            .args(["doc", "--no-deps", "-p", "game", "--target-dir", "target"])
            .args(["-Zunstable-options", "-Zrustdoc-scrape-examples"])
            .env("RUSTC_BOOTSTRAP", "1")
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
    let parameters = [
        "__template",
        "__factory",
        "__source",
        "__args",
        "__snapshot",
        "__pool:",
        "__f:",
        "__this:",
    ];
    let rest = parameters
        .iter()
        .fold(page, |page, name| page.replace(name, ""));
    for internal in ["__", "impl Rules", "Derived"] {
        assert!(!rest.contains(internal), "`{internal}` in:\n{rest}");
    }
}

#[test]
#[ignore = "run .ci/editor"]
fn a_declared_type() {
    shows(
        "struct.Bullets",
        &[
            "pub fn from_template(__template: Bullet) -> Self",
            "for<'a> Bullet: TemplateSource",
            "factory: impl Fn() -> Bullet",
            "Pool<Bullet>: PoolOf<Object = T>",
            "Methods from Deref<Target = Pool<T>>",
            "pub fn spawn(",
            "type IntoIter = IterMut<'a, T>",
        ],
    );
    shows("struct.Opaque", &["pub fn spawn("]);
}

#[test]
#[ignore = "run .ci/editor"]
fn statics() {
    shows("static.SHARED", &["SHARED: StaticPool<Bullet>", "words."]);
    shows("static.RENAMED", &["RENAMED: StaticPool<Bullet>"]);
    shows("static.LOCAL", &["LOCAL: ThreadLocalPool<Bullet>"]);
}

#[test]
#[ignore = "run .ci/editor"]
fn derived_impls_and_arguments() {
    shows(
        "struct.Bullet",
        &["fn reset_from(&mut self, __template: &Self)"],
    );
    shows("struct.Enemy", &["source: &Self", "args: Self::Args<'a>"]);
    shows("struct.Enemy", &["this: &mut Self) -> usize"]);
    shows(
        "struct.EnemyArgs",
        &[
            "name: &'a <String as ByRef>::Borrowed",
            "loot: &'a <Vec<T> as ByRef>::Borrowed",
            "such as &str for a String",
        ],
    );
}

#[test]
#[ignore = "run .ci/editor"]
fn a_worlds_snapshot() {
    shows("struct.World", &["type Snapshot = WorldSnapshot"]);
    shows(
        "struct.WorldSnapshot",
        &[
            "<IfRestorable<Bullets, { _ }> as Restorable>::Snapshot",
            "Flies before",
            "The state of frame",
        ],
    );
}

#[test]
#[ignore = "run .ci/editor"]
fn an_example_that_uses_the_macros_can_be_scraped() {
    shows("fn.greet", &["examples/play.rs", "SHARED.acquire_from"]);
}
