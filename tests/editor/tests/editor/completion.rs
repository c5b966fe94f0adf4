//! What is offered at the cursor.

use crate::file::open;
use crate::for_each;

const RULES: &str = "clear nested required template with";
const OPTIONS: &str = "args clone default keep_variant on_despawn on_spawn on_spawn_loaded";
const POOL_OPTIONS: &str =
    "factory growth max max_idle max_idle_bytes name ordered overflow prewarm stable_id template";

const SCOPE: &str = "
    const LIMIT: usize = 4;
    fn wipe(_: &mut String) {}
    impl Bullet { const SPEED: u8 = 1; fn begin(&mut self) {} }";

/// `rule` on a field, in each kind of type and under each macro.
fn fields(rule: &str) -> [String; 4] {
    [
        format!(
            "#[derive(Poolable)] struct Bullet {{ #[reset(1)] a: u8, #[{rule}] b: String, c: u8 }}"
        ),
        format!(
            "#[poolable(default)] struct Bullet {{ #[reset = -1] a: i8, #[{rule}] b: String }}"
        ),
        format!("#[derive(Poolable)] struct Bullet(#[keep] u8, #[{rule}] String);"),
        format!("#[derive(Poolable)] enum Bullet {{ #[reset] A {{ #[{rule}] b: String }}, B }}"),
    ]
}

fn types(options: &str) -> [String; 2] {
    ["#[derive(Poolable)]", ""]
        .map(|derive| format!("{derive} #[poolable({options})] struct Bullet {{ #[reset] a: u8 }}"))
}

/// `options` in each form of `pool!`.
fn pools(options: &str) -> [String; 4] {
    [
        format!("fn f() {{ let lines = pool!(<String> {{ {options} }}); }}"),
        format!("pool! {{ First<String> {{ max: 1 }} pub Lines<String> {{ {options} }} }}"),
        format!("pool! {{ static LINES<Vec<u8>> {{ {options} }} }}"),
        format!("pool! {{ thread_local LINES<String> {{ {options} }} }}"),
    ]
}

#[track_caller]
fn offers(sources: impl IntoIterator<Item = String>, wanted: &str) {
    for_each(sources, |source| {
        let names = open(&format!("{source}{SCOPE}")).completions();
        let lacks = |word: &&str| !names.iter().any(|name| name == word);
        match wanted.split(' ').find(lacks) {
            Some(word) => Err(format!("{source}\nlacks `{word}` among {}", names.len())),
            None => Ok(()),
        }
    });
}

#[track_caller]
fn offers_only(sources: impl IntoIterator<Item = String>, wanted: &str) {
    for_each(sources, |source| {
        match open(&format!("{source}{SCOPE}")).completions().join(" ") {
            names if names == wanted => Ok(()),
            names => Err(format!("{source}\noffers {names:.200}")),
        }
    });
}

#[test]
#[ignore = "run .ci/editor"]
fn rules_and_values_begin_a_rule() {
    for rule in ["reset($0)", "reset(cl$0)", "reset(LI$0)"] {
        offers(fields(rule), &format!("{RULES} LIMIT"));
    }
}

#[test]
#[ignore = "run .ci/editor"]
fn a_rule_is_followed_by_its_own_modifiers() {
    offers_only(
        fields("reset(clear, $0)"),
        "max_bytes max_capacity shrink_to",
    );
    offers_only(
        fields("reset(clear, sh$0 = 4)"),
        "max_bytes max_capacity shrink_to",
    );
    offers_only(fields("reset(nested, $0)"), "max_bytes required");
    offers_only(fields("reset(required, b$0)"), "by_ref nested parked");
    offers_only(fields("reset(required, by_ref, $0)"), "nested parked");
}

#[test]
#[ignore = "run .ci/editor"]
fn the_users_names_complete_inside_a_rule() {
    offers(fields("reset(clear, max_capacity = $0)"), "LIMIT");
    offers(fields("reset(clear, shrink_to = 2 * LI$0)"), "LIMIT");
    offers(fields("reset(nested, max_bytes = $0)"), "LIMIT");
    offers(fields("reset(required, parked = $0)"), "LIMIT");
    offers(fields("reset(1 + $0)"), "LIMIT");
    offers(fields("reset(Self::$0)"), "SPEED");
    offers(fields("reset(with = $0)"), "wipe");
    offers(fields("reset(with = |text| text.$0)"), "push_str");
    let half_typed =
        |field| format!("#[derive(Poolable)] struct Bullet {{ #[reset(clear, $0)] {field} }}");
    offers(["na", "name:", "name: Vec<"].map(half_typed), "shrink_to");
    let after_equals = |value| format!("#[poolable] struct Bullet {{ #[reset = {value}] a: u8 }}");
    offers(["$0", "LI$0", "li$0"].map(after_equals), "LIMIT");
}

#[test]
#[ignore = "run .ci/editor"]
fn options_of_a_type() {
    offers_only(types("$0"), OPTIONS);
    offers_only(types("on_$0"), OPTIONS);
    offers_only(types("default, $0"), &OPTIONS.replace("default ", ""));
    offers(types("on_spawn = Self::$0"), "begin");
    offers(types("on_spawn_loaded = Self::$0"), "begin");
    offers(types("on_spawn_loaded = $0"), "skip wipe");
    offers(types("on_spawn_loaded = sk$0"), "skip");
    offers(types("default, on_despawn = Self::be$0"), "begin");
}

#[test]
#[ignore = "run .ci/editor"]
fn the_words_of_a_world() {
    let world = |options: &str, rule: &str| {
        ["Restorable", "Poolable, Restorable"].map(|derives| {
            format!(
                "#[derive({derives})] #[restore({options})] \
                 struct Bullet {{ #[restore(clone)] a: u8, #[restore({rule})] b: u8, c: u8 }}"
            )
        })
    };
    for rule in ["$0", "ne$0"] {
        offers_only(world("derive(Clone)", rule), "attr clone nested skip");
    }
    offers_only(world("derive(Clone)", "clone, $0"), "attr");
    offers_only(
        world("derive(Clone)", "attr(doc = \"\"), $0"),
        "clone nested skip",
    );
    for options in ["$0", "de$0", "de$0(Clone)"] {
        offers_only(world(options, "skip"), "attr derive snapshot");
    }
    offers_only(world("derive(Clone), $0", "skip"), "attr snapshot");
    let half_typed = "#[derive(Restorable)] struct Bullet { #[restore($0)] na }";
    offers([half_typed.to_owned()], "nested");
}

#[test]
#[ignore = "run .ci/editor"]
fn options_of_a_pool() {
    offers_only(pools("$0"), POOL_OPTIONS);
    offers_only(pools("pre$0: 4"), POOL_OPTIONS);
    for options in ["max: 4, $0", "max: f::<u8, u8>(), gr$0", "$0 max: 4"] {
        offers(pools(options), "growth overflow");
    }
}

#[test]
#[ignore = "run .ci/editor"]
fn values_in_a_pool() {
    for options in ["growth: $0", "growth: D$0, max: 4", "growth: Growth::$0"] {
        offers(pools(options), "Double Fixed Linear Step");
    }
    offers(pools("max: 4, overflow: $0"), "RecycleOldest Refuse");
    for options in [
        "max: $0",
        "prewarm: 1 + L$0",
        "growth: $0",
        "growth: Step($0)",
    ] {
        offers(pools(options), "LIMIT");
    }
    let local =
        "fn f(width: usize) { pool!(<String> { factory: move || String::with_capacity($0) }); }";
    offers([local.to_owned()], "width");
}

#[test]
#[ignore = "run .ci/editor"]
fn the_head_of_a_pool() {
    let declared = |head| format!("struct Bullet; pool! {{ {head} }}");
    offers(
        ["Bullets<$0>", "static A<Bu$0> { max: 1 }", "A<Vec<$0"].map(declared),
        "Bullet",
    );
    offers(
        ["thr$0", "A<u8>; pub thr$0 LINES<String>"].map(declared),
        "thread_local",
    );
}
