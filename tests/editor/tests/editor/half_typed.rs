//! While one thing is half typed, the rest of the file keeps its methods.

use crate::file::open;
use crate::for_each;

#[track_caller]
fn keeps(sources: impl IntoIterator<Item = String>, uses: &[(&str, &str)]) {
    for_each(sources, |source| {
        uses.iter().try_for_each(|(code, wanted)| {
            let names = open(&format!("fn f() {{ {code}$0 }}\n{source}")).completions();
            if names.iter().any(|name| name == wanted) {
                Ok(())
            } else {
                Err(format!("{source}\n`{code}` lacks `{wanted}`"))
            }
        })
    });
}

/// Each text in `HERE`, under each macro.
fn types(source: &str, texts: &[&str]) -> Vec<String> {
    let macros = [
        "#[derive(Poolable)] #[poolable(default)]",
        "#[poolable(default)]",
    ];
    let with = |text| macros.map(|it| format!("{it} {}", source.replace("HERE", text)));
    texts.iter().copied().flat_map(with).collect()
}

const FIELDS: [&str; 10] = [
    "sp",
    "pub",
    "speed:",
    "speed: ,",
    "speed: Vec<",
    "speed: u8",
    "#[reset]",
    "#[reset =] speed: u8,",
    "#[reset(clear, max_capacity =)] speed: String,",
    "#[] speed: u8,",
];

#[test]
#[ignore = "run .ci/editor"]
fn a_field_of_a_world() {
    let uses = [
        ("let world: World; world.", "restore_with_hooks"),
        ("let world: World; world.snapshot().", "names"),
        ("let world: World; world.snapshot().names.", "map"),
    ];
    let fields = ["", "sp", "speed:", "speed: u8", "#[restore]"];
    let world = |field| {
        format!(
            "pool! {{ Names<String>; }} \
             #[derive(Restorable)] struct World {{ #[restore(nested)] names: Names, {field} }}"
        )
    };
    keeps(fields.map(world), &uses);
}

#[test]
#[ignore = "run .ci/editor"]
fn a_field() {
    let uses = [
        ("pool!(<Enemy>).", "spawn_from"),
        ("Enemy::default().", "reset"),
        ("Enemy::default().", "health"),
        ("let args: EnemyArgs; args.", "health"),
    ];
    let health = "#[reset(required)] health: u8,";
    keeps(
        types(&format!("struct Enemy {{ {health} HERE }}"), &FIELDS),
        &uses,
    );
    let before = format!("struct Enemy {{ HERE\n #[keep] id: u8, {health} }}");
    keeps(types(&before, &FIELDS), &uses);
}

#[test]
#[ignore = "run .ci/editor"]
fn a_variant_or_a_tuple() {
    let uses = [("Enemy::default().", "reset")];
    let variants = ["B { sp }", "B(Vec<)", "B C", "B =", "#[reset]"];
    keeps(types("enum Enemy { #[reset] A, HERE }", &variants), &uses);
    keeps(
        types("struct Enemy(#[reset] u8, HERE);", &["#[reset]", "Vec<"]),
        &uses,
    );
}

#[test]
#[ignore = "run .ci/editor"]
fn the_head_of_another_pool() {
    let heads = [
        "pub",
        "static",
        "thread_local",
        "Ne",
        "New<",
        "New<>",
        "New<Vec<u8>",
        "New<u8> { m }",
    ];
    let around = |head| {
        [
            format!("pool! {{ {head}\n Lines<String> {{ max: 4 }} }}"),
            format!("pool! {{ {head}\n /// Docs.\n pub Lines<String>; }}"),
            format!("pool! {{ Lines<String> {{ max: 4 }}\n {head} }}"),
        ]
    };
    // Before a name, the first three are its own head.
    let sources = heads.into_iter().flat_map(around).enumerate();
    let sources = sources.filter(|(index, _)| ![3, 6].contains(index));
    keeps(
        sources.map(|(_, source)| source),
        &[("Lines::new().", "spawn")],
    );
}

#[test]
#[ignore = "run .ci/editor"]
fn a_pools_own_head() {
    let rests = [
        "",
        "<",
        "<>",
        "<String { max: 4 }",
        " { max: 4 }",
        "<String> { max: }",
    ];
    let declared = |head: &str| rests.map(|rest| format!("pool! {{ {head}{rest} }}"));
    keeps(
        declared("Lines"),
        &[("Lines::", "from_fn"), ("Lines::new().", "capacity")],
    );
    keeps(declared("static LINES"), &[("LINES.", "acquire")]);
    keeps(declared("thread_local LINES"), &[("LINES.", "acquire")]);
}
