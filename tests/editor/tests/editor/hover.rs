//! Hover and go-to-definition.

use crate::file::open;
use crate::{cursors, for_each};

/// Each of our words.
const WORDS: &str = "
    #[derive(Poolable)]
    #[poolable(§default, §clone, §on_spawn = drop_it, §on_despawn = drop_it, §args = Order)]
    #[poolable(§on_spawn_loaded = §skip)]
    struct Enemy {
        #[reset(§required, §by_ref)] a: String,
        #[reset(required, §parked = 1)] b: u8,
        #[reset(§template)] c: u8,
        #[reset(§clear, §max_capacity = 8)] d: String,
        #[reset(§shrink_to = 8, §clear)] e: String,
        #[reset(§nested, §max_bytes = 8)] f: String,
        #[reset(§with = drop_it)] g: u8,
    }
    fn drop_it<T>(_: &mut T) {}
    #[poolable(§keep_variant, §crate = pool_core)]
    enum Kind { A(#[reset(§clear)] String) }
    pool! {
        A<String> { §prewarm: 1, §growth: Fixed, §overflow: Refuse, §ordered: true, §stable_id: 1 }
        static B<String> { §max: 4, §max_idle: 2, §max_idle_bytes: 2, §name: \"b\", §factory: String::new }
        §thread_local C<String> { §template: String::new(), §crate: pool_core }
    }
    #[derive(Restorable)]
    #[restore(§derive(Clone), §attr(must_use), §snapshot = Save, §crate = pool_core)]
    struct World {
        #[restore(§nested)] a: A,
        #[restore(§clone, §attr(doc = \"\"))] b: u8,
        #[restore(§skip)] c: u8,
    }
    fn value() { pool!(<String> { §max: 4 }); }";

/// The user's names, and variants of ours, in every place that takes one.
const NAMES: &str = "
    const LIMIT: usize = 4;
    fn wipe(_: &mut String) {}
    #[derive(Clone, Default)] struct Plain;
    #[poolable(default, clone, on_spawn = Self::§begin)]
    struct §Enemy {
        #[reset = §LIMIT] §count: usize,
        #[reset] b: §Plain,
        #[reset(clear, max_capacity = §LIMIT)] c: String,
        #[reset(with = §wipe)] d: String,
    }
    #[derive(Poolable)]
    #[poolable(on_despawn = §end, on_spawn_loaded = §end)]
    enum §Brain { #[reset] §Idle { #[reset(§LIMIT)] §patience: usize, #[reset] a: §Plain } }
    impl Enemy { fn begin(&mut self) {} }
    fn end(_: &mut Brain) {}
    pool! {
        §Enemies<§Enemy> { max: §LIMIT, growth: §Double, overflow: Overflow::§Refuse }
        static §SHARED<§Enemy> { growth: §Step(§LIMIT) }
        thread_local §LOCAL<§Enemy>;
    }
    #[derive(Restorable)]
    struct §World { #[restore(nested)] a: §Enemies, #[restore(clone)] b: §Plain }
    fn save(saved: WorldSnapshot) { saved.§a; }";

/// Correct code whose hints are easy to get wrong.
const UNUSUAL: &str = "
    #[derive(Poolable)]
    struct Generic<T: Clone> { #[reset(required, by_ref)] list: Vec<T> }
    macro_rules! make {
        ($closure:expr) => {
            #[derive(Poolable)]
            struct Made(#[reset(with = $closure)] u8, #[reset({ if true { return 1; } 2 })] u8);
        };
    }
    make!(|n| *n = 1);
    #[derive(Poolable, Restorable)]
    struct Both { #[reset(clear)] #[restore(clone)] text: String }
    pool! { #[cfg(any())] Absent<Missing> { max: MISSING } }";

fn word_at_cursor(source: &str) -> &str {
    let rest = source.split_once("$0").unwrap().1;
    let mut words = rest.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.next().unwrap()
}

fn mentions_internals(hover: &str) -> bool {
    let foreign = |line: &str| line.starts_with("core") || line.starts_with("alloc");
    hover.contains("__pool") || hover.contains("panic!") || hover.lines().any(foreign)
}

#[test]
#[ignore = "run .ci/editor"]
fn a_word_shows_its_documentation_and_an_example() {
    for_each(cursors(WORDS), |source| {
        let (word, hover) = (word_at_cursor(&source), open(&source).hover());
        let shows_example = hover.lines().last().is_some_and(|last| last.contains(word));
        if shows_example && hover.matches("const ").count() == 1 && !mentions_internals(&hover) {
            Ok(())
        } else {
            Err(format!("`{word}` shows:\n{hover:.600}"))
        }
    });
}

#[test]
#[ignore = "run .ci/editor"]
fn a_name_shows_itself_and_nothing_of_ours() {
    for_each(cursors(NAMES), |source| {
        let (word, hover) = (word_at_cursor(&source), open(&source).hover());
        if hover.contains(word) && !mentions_internals(&hover) {
            Ok(())
        } else {
            Err(format!("`{word}` shows:\n{hover:.600}"))
        }
    });
}

#[test]
#[ignore = "run .ci/editor"]
fn a_word_has_one_definition() {
    for_each(cursors(WORDS), |source| {
        match &open(&source).definitions()[..] {
            [_] => Ok(()),
            targets => Err(format!("`{}`: {targets:?}", word_at_cursor(&source))),
        }
    });
}

#[test]
#[ignore = "run .ci/editor"]
fn a_name_leads_to_its_own_definition() {
    for_each(cursors(NAMES), |source| {
        let word = word_at_cursor(&source);
        match &open(&source).definitions()[..] {
            [target] if target == word || target == "policy.rs" => Ok(()),
            targets => Err(format!("`{word}`: {targets:?}")),
        }
    });
}

#[test]
#[ignore = "run .ci/editor"]
fn an_argument_leads_to_its_field() {
    let source = "
        #[derive(Poolable)] struct Enemy { #[reset(required)] health: u8 }
        fn f() { EnemyArgs { $0health: 1 }; }";
    assert_eq!(open(source).definitions(), ["health"]);
}

#[test]
#[ignore = "run .ci/editor"]
fn correct_code_has_no_problems() {
    let every_form = include_str!("../../../crates/every_form.rs").replace("//!", "//");
    let every_form = format!("extern crate alloc; mod every_form {{ {every_form} }}");
    for source in [WORDS, NAMES, UNUSUAL, &every_form] {
        assert_eq!(open(&source.replace('§', "")).problems(), [""; 0]);
    }
}

#[test]
#[ignore = "run .ci/editor"]
fn a_mistake_is_marked_where_it_is() {
    let source =
        "#[derive(Poolable)] struct A { #[reset(claer)] a: String } pool! { B<A> { mxa: 1 } }";
    let problems = open(source).problems();
    let is_on = |word, problem: &String| problem.starts_with(word);
    for word in ["claer:", "mxa:"] {
        assert!(
            problems
                .iter()
                .any(|it| is_on(word, it) && it.contains("did you mean")),
            "{problems:#?}"
        );
    }
    assert!(
        problems
            .iter()
            .all(|it| is_on("claer:", it) || is_on("mxa:", it)),
        "{problems:#?}"
    );
}
