//! A rename changes every use of the name, and nothing else.

use crate::file::open;
use crate::{cursors, for_each};

const GAME: &str = "
    const LIMIT: usize = 4;
    fn wipe(_: &mut String) {}
    MACRO
    struct Enemy {
        #[reset(LIMIT)] health: usize,
        #[reset(clear, max_capacity = LIMIT)] label: String,
        #[reset(with = wipe)] secret: String,
        #[reset(nested)] brain: Brain,
    }
    impl Enemy { fn begin(&mut self) { self.health += self.label.len(); } }
    #[derive(Poolable)]
    #[poolable(default, clone)]
    enum Brain { #[reset] Idle { #[reset] patience: u8 }, Busy }
    pool! {
        pub Horde<Enemy> { max: LIMIT }
        static SHARED<Enemy>;
        thread_local LOCAL<Enemy>;
    }
    fn play(mut horde: Horde) {
        let _ = (Horde::new(), SHARED.acquire(), LOCAL.acquire(), Brain::Idle { patience: 1 });
        let _ = horde.spawn_with(|enemy| enemy.health = 1);
    }";

const ARGUMENTS: &str = "
    MACRO
    struct Enemy { #[reset(required)] health: u8, #[reset(required, by_ref)] label: String }
    impl Enemy { fn begin(&mut self) { self.health += self.label.len() as u8; } }
    fn play() { let _ = pool!(<Enemy>).spawn_from(EnemyArgs { health: 1, label: \"orc\" }); }";

/// Renames each of `names` from each place where it stands, under each macro.
#[track_caller]
fn renames(source: &str, names: &[&str]) {
    renames_from(source, names, |_| true);
}

#[track_caller]
fn renames_from(source: &str, names: &[&str], is_chosen: fn(&str) -> bool) {
    let mut cases = Vec::new();
    for derive in ["#[derive(Poolable)]", ""] {
        let options = "#[poolable(default, clone, on_spawn = Self::begin)]";
        let source = source.replace("MACRO", &format!("{derive} {options}"));
        for name in names {
            let mark = |with: &str| source.replace(name, with);
            let expected = mark(&format!("{name}2"));
            let marked = mark(&format!("§{name}"));
            cases.extend(cursors(&marked).map(|source| (source, name, expected.clone())));
        }
    }
    cases.retain(|(source, ..)| is_chosen(source));
    assert!(!cases.is_empty());
    for_each(cases, |(source, name, expected)| {
        let line = source.lines().find(|line| line.contains("$0")).unwrap();
        let renamed = open(&source).rename(&format!("{name}2"));
        let renamed = renamed.map_err(|refusal| format!("{line}\nis refused: {refusal}"))?;
        match renamed.lines().zip(expected.lines()).find(|(a, b)| a != b) {
            Some((wrong, _)) => Err(format!("{line}\ngives\n{wrong}")),
            None => Ok(()),
        }
    });
}

#[test]
#[ignore = "run .ci/editor"]
fn types_and_variants() {
    renames(GAME, &["Enemy", "Brain", "Idle"]);
}

#[test]
#[ignore = "run .ci/editor"]
fn fields() {
    renames(GAME, &["health", "label", "patience"]);
}

#[test]
#[ignore = "run .ci/editor"]
fn required_fields() {
    // The declaration is a field of two structs. From a use, rust-analyzer sees only one of them.
    renames_from(ARGUMENTS, &["health", "label"], |source| {
        source.contains(")] $0")
    });
}

#[test]
#[ignore = "run .ci/editor"]
fn a_struct_with_arguments() {
    let named = ARGUMENTS.replace("MACRO", "MACRO #[poolable(args = Order)]");
    renames(&named.replace("EnemyArgs", "Order"), &["Enemy", "Order"]);
    renames(&ARGUMENTS.replace("EnemyArgs", "Other"), &["Enemy"]);
}

#[test]
#[ignore = "run .ci/editor"]
fn hooks_functions_and_constants() {
    renames(GAME, &["begin", "wipe", "LIMIT"]);
}

#[test]
#[ignore = "run .ci/editor"]
fn declared_pools() {
    renames(GAME, &["Horde", "SHARED", "LOCAL"]);
}

#[test]
#[ignore = "run .ci/editor"]
fn a_world_and_its_snapshot() {
    let world = "
        pool! { Names<String>; }
        #[derive(Restorable)] #[restore(snapshot = Save)]
        struct World { #[restore(nested)] names: Names, #[restore(clone)] frame: u8 }
        fn play(world: World, saved: Save) -> u8 { world.frame + saved.frame }";
    renames(world, &["World", "Save", "Names"]);
    renames_from(world, &["frame"], |source| source.contains(")] $0"));
}
