//! Policies load as people type them.

use pool_core::{Growth, Overflow, Policy};

fn toml(text: &str) -> Result<Policy, String> {
    toml::from_str(text).map_err(|error| error.to_string())
}

fn json(text: &str) -> Result<Policy, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

fn ron(text: &str) -> Result<Policy, String> {
    ron::from_str(text).map_err(|error| error.to_string())
}

fn yaml(text: &str) -> Result<Policy, String> {
    serde_yaml::from_str(text).map_err(|error| error.to_string())
}

/// Through a wrapper that hides the format, as Bevy's reflection does.
fn erased<'de>(from: impl serde::Deserializer<'de>) -> Result<Policy, String> {
    erased_serde::deserialize(&mut <dyn erased_serde::Deserializer>::erase(from))
        .map_err(|error| error.to_string())
}

fn envy(pairs: &[(&str, &str)]) -> Result<Policy, String> {
    envy::from_iter(variables(pairs)).map_err(|error| error.to_string())
}

fn config(pairs: &[(&str, &str)], parse_numbers: bool) -> Result<Policy, String> {
    let environment = config::Environment::default()
        .separator("__")
        .try_parsing(parse_numbers);
    let layer = environment.source(Some(variables(pairs).collect()));
    let layers = config::Config::builder().add_source(layer).build().unwrap();
    layers.try_deserialize().map_err(|error| error.to_string())
}

fn variables(pairs: &[(&str, &str)]) -> impl Iterator<Item = (String, String)> {
    pairs
        .iter()
        .map(|&(key, value)| (key.to_uppercase(), value.to_owned()))
}

/// What each source makes of one option whose value is a string. RON never quotes a variant.
fn from_every_source(key: &str, value: &str) -> Vec<Result<Policy, String>> {
    let object = format!("{{{key:?}: {value:?}}}");
    let mut results = vec![
        envy(&[(key, value)]),
        config(&[(key, value)], false),
        config(&[(key, value)], true),
        toml(&format!("{key} = {value:?}")),
        json(&object),
        yaml(&format!("{key}: {value:?}")),
        erased(&mut serde_json::Deserializer::from_str(&object)),
    ];
    if !["growth", "overflow"].contains(&key) {
        results.push(ron(&format!("({key}: {value:?})")));
    }
    results
}

#[test]
fn any_value_may_be_a_string() {
    let new = Policy::new();
    let (step, recycling) = (
        new.growth(Growth::Step(1024)),
        new.overflow(Overflow::RecycleOldest),
    );
    let cases: [(_, &[_], _); 13] = [
        ("max", &["4096", "4_096", " 4096 ", "+4096"], new.max(4096)),
        ("prewarm", &["0", "0_0"], new.prewarm(0)),
        ("max_idle", &["64", "64\r"], new.max_idle(64)),
        (
            "max_idle_bytes",
            &["1048576", "1_048_576"],
            new.max_idle_bytes(1 << 20),
        ),
        ("stable_id", &["65_535"], new.stable_id(u16::MAX)),
        (
            "ordered",
            &["true", "TRUE", "yes", "On", "1"],
            new.ordered(true),
        ),
        ("ordered", &["false", "False", "no", "off", "0"], new),
        (
            "growth",
            &["FIXED", "fixed", " Fixed "],
            new.growth(Growth::Fixed),
        ),
        ("growth", &["LINEAR", "lINEAR"], new.growth(Growth::Linear)),
        ("growth", &["DOUBLE"], new),
        (
            "growth",
            &["Step(1024)", "STEP(1_024)", "step( 1024 )", "Step (1024)"],
            step,
        ),
        ("overflow", &["REFUSE", "refuse"], new),
        (
            "overflow",
            &[
                "RECYCLE_OLDEST",
                "recycle-oldest",
                "Recycle-Oldest",
                "recycleOldest",
            ],
            recycling,
        ),
    ];
    for (key, values, policy) in cases {
        for result in values
            .iter()
            .flat_map(|value| from_every_source(key, value))
        {
            assert_eq!(result, Ok(policy), "{key}: {values:?}");
        }
    }
    for result in [
        ron("(growth: STEP( 1_024 ))"),
        ron(r#"(growth: step("1_024"))"#),
        ron("#![enable(unwrap_variant_newtypes)] (growth: Step(1024))"),
        toml("growth = { STEP = '1024' }"),
        config(&[("growth__step", "1024")], false),
    ] {
        assert_eq!(result, Ok(step));
    }
    for name in ["RECYCLE_OLDEST", "r#recycle-oldest"] {
        assert_eq!(ron(&format!("(overflow: {name})")), Ok(recycling));
    }
}

#[test]
fn a_wrong_or_ambiguous_string_is_an_error_with_its_key_and_the_fix() {
    let number = [
        "",
        " ",
        "1,000",
        "None",
        "1.000",
        "1 000",
        "1e3",
        "4k",
        "0x10",
        "-1",
        "_1",
        "99999999999999999999",
    ];
    let growth = [
        "",
        "8",
        "doubling",
        "Step",
        "Step()",
        "Step(8",
        "Step 8",
        "Step(-8)",
        "Step(6 4)",
        "Linear(8)",
    ];
    let cases: [(_, &[_], _); 9] = [
        ("max", &number, "as a whole number from 0 to 2147483648"),
        ("prewarm", &number, "as a whole number"),
        ("max_idle", &number, "as a whole number"),
        (
            "max_idle_bytes",
            &["", "-1", "1,000", "1.5"],
            "as a whole number of bytes",
        ),
        ("max_idle_bytes", &["32 MiB", "32MB", "32m"], "with no unit"),
        ("stable_id", &["65536", "one"], "from 0 to 65535"),
        ("ordered", &["", "2", "-1", "maybe"], "as `true` or `false`"),
        ("growth", &growth, "`Step(8)`"),
        (
            "overflow",
            &["", "recycle", "1"],
            "`Refuse` or `RecycleOldest`",
        ),
    ];
    for (key, values, fix) in cases {
        for value in values {
            for result in from_every_source(key, value) {
                let error = result.expect_err(value);
                let names_key = error.contains(&format!("`{key}`"));
                assert!(names_key && error.contains(fix), "{value:?}: {error}");
            }
        }
    }
    let table = [("growth__fixed", "8"), ("growth__step", "8")];
    for pairs in [&table[..1], &table] {
        assert!(config(pairs, false).unwrap_err().contains("`growth`"));
    }
    assert!(
        ron(r#"(growth: "Fixed")"#)
            .unwrap_err()
            .contains("without quotes")
    );
}

#[test]
fn a_value_of_the_wrong_type_is_an_error_with_its_key() {
    for key in ["max", "ordered", "growth", "overflow"] {
        for value in ["1.5", "[]", "-3"] {
            for result in [
                json(&format!("{{{key:?}: {value}}}")),
                toml(&format!("{key} = {value}")),
                ron(&format!("({key}: {value})")),
                yaml(&format!("{key}: {value}")),
            ] {
                let error = result.unwrap_err();
                assert!(error.contains(&format!("`{key}`")), "{error}");
            }
        }
    }
    let cut_short = json(r#"{"growth": "Dou"#);
    assert!(cut_short.unwrap_err().contains("EOF"));
}

#[test]
fn what_is_unclear_is_never_a_default_or_another_number() {
    for (result, cause) in [
        (ron("(max: MAX_BULLETS)"), "`max`"),
        (ron("(prewarm: Some(WAVE))"), "`prewarm`"),
        (ron("(stable_id: ())"), "`stable_id`"),
        (ron("(ordered: None)"), "`ordered`"),
        (ron("(growth: Step(WAVE))"), "`growth`"),
        (ron("(growth: Step(None))"), "`growth`"),
        (json(r#"{"max": null}"#), "`max`"),
        (yaml("max_idle:"), "`max_idle`"),
        (toml("max = 1.000"), "`max`"),
        (toml("growth = { Step = 1.000 }"), "`growth`"),
        (yaml("growth: { Step: 8, Fixed: ~ }"), "`growth`"),
        (yaml("growth: 3"), "`growth`"),
        (config(&[("growth__step", "1.000")], true), "`growth`"),
        (json("[100]"), "expected a table of pool options"),
        (json("[]"), "expected a table of pool options"),
    ] {
        let error = result.unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

/// Never rewrite these: they are what version 0.1 wrote.
#[test]
fn stored_text_opens() {
    let policy = Policy::new().prewarm(4).growth(Growth::Step(8)).max(64);
    let policy = policy.overflow(Overflow::RecycleOldest).stable_id(3);
    for stored in [
        json(
            r#"{"prewarm":4,"growth":{"Step":8},"max":64,"overflow":"RecycleOldest","ordered":false,"stable_id":3}"#,
        ),
        toml(
            "prewarm = 4\nmax = 64\noverflow = \"RecycleOldest\"\nordered = false\nstable_id = 3\n\n[growth]\nStep = 8\n",
        ),
        ron("(prewarm:4,growth:Step(8),max:64,overflow:RecycleOldest,ordered:false,stable_id:3)"),
        yaml(
            "prewarm: 4\ngrowth: !Step 8\nmax: 64\noverflow: RecycleOldest\nordered: false\nstable_id: 3\n",
        ),
    ] {
        assert_eq!(stored, Ok(policy));
    }
    let xml = "<Policy><growth>Linear</growth><max>64</max><overflow>Refuse</overflow>\
               <ordered>true</ordered></Policy>";
    let policy = Policy::new().growth(Growth::Linear).max(64).ordered(true);
    assert_eq!(quick_xml::de::from_str::<Policy>(xml).unwrap(), policy);
}

#[test]
fn every_option_may_be_left_out() {
    for policy in [
        toml(""),
        json("{}"),
        ron("()"),
        yaml("{}"),
        ron("(max: None)"),
    ] {
        assert_eq!(policy, Ok(Policy::new()));
    }
}

#[test]
fn options_have_the_names_that_they_have_in_the_macro() {
    let sparks = Policy::new().prewarm(64).growth(Growth::Linear).max(4096);
    let sparks = sparks
        .overflow(Overflow::RecycleOldest)
        .ordered(true)
        .stable_id(3);
    for policy in [
        toml(
            "# Sparks\r\nprewarm = 64\r\ngrowth = 'linear'\r\nmax = 4_096 # plenty\r\n\
             overflow = \"recycle_oldest\"\r\nordered = true\r\nstable_id = 3",
        ),
        json(
            r#"{"stable_id": 3, "max": 4096, "prewarm": 64, "growth": "Linear",
                "overflow": "RecycleOldest", "ordered": true}"#,
        ),
        ron(
            "(prewarm: 64, growth: Linear, max: 4096, overflow: RecycleOldest, ordered: true, stable_id: 3,)",
        ),
        ron(
            "Policy(prewarm: Some(64), growth: linear, max: 0x1000, overflow: recycle_oldest, ordered: true, stable_id: Some(3))",
        ),
    ] {
        assert_eq!(policy, Ok(sparks));
    }
    let requests = toml("max_idle = 4\noverflow = 'refuse'\ngrowth = 'double'");
    assert_eq!(requests, Ok(Policy::new().max_idle(4)));
}

#[test]
fn a_step_is_written_as_in_the_macro_or_in_the_formats_own_way() {
    for policy in [
        toml("growth = 'Step(8)'"),
        toml("growth = { step = 8 }"),
        toml("growth.Step = 8"),
        json(r#"{"growth": "step(8)"}"#),
        json(r#"{"growth": {"Step": 8}}"#),
        ron("(growth: Step(8))"),
        ron("(growth: step(8))"),
        yaml("growth: Step(8)"),
        yaml("growth: !Step 8"),
        yaml("growth:\n  step: '8'"),
    ] {
        assert_eq!(policy, Ok(Policy::new().growth(Growth::Step(8))));
    }
}

#[test]
fn a_mistake_is_an_error_with_the_fix() {
    for (result, fix) in [
        (
            toml("maximum = 5"),
            "expected one of `prewarm`, `growth`, `max`",
        ),
        (json(r#"{"max-idle": 5}"#), "`max_idle`"),
        (ron("(prewram: 5)"), "`prewarm`"),
        (
            toml("max = -1"),
            "write `max` as a whole number from 0 to 2147483648",
        ),
        (json(r#"{"max": "64 KB"}"#), "as a whole number"),
        (json(r#"{"max": 1, "max": 2}"#), "duplicate field `max`"),
        (toml("stable_id = 70000"), "from 0 to 65535"),
        (
            toml("growth = 'doubling'"),
            "`Double`, or a step such as `Step(8)`",
        ),
        (
            ron("(growth: Triple)"),
            "`Double`, or a step such as `Step(8)`",
        ),
        (toml("growth = 'Step'"), "or a step such as `Step(8)`"),
        (toml("growth = 'Step(0)'"), "use `Step(1)` or more"),
        (toml("overflow = 'recycle'"), "`RecycleOldest`"),
        (
            toml("prewarm = 500\nmax = 400"),
            "lower `prewarm` or raise `max`",
        ),
        (
            toml("prewarm = 500\nordered = true"),
            "above the default `max`",
        ),
        (
            toml("max_idle_bytes = 4\nstable_id = 1"),
            "remove `max_idle_bytes`",
        ),
        (toml("max_idle = 4\nordered = true"), "remove `max_idle`"),
        (json("64"), "expected a table of pool options"),
    ] {
        let error = result.unwrap_err();
        assert!(error.contains(fix), "{error}");
    }
}

#[test]
fn a_policy_comes_back_equal_from_every_format() {
    for policy in [
        Policy::new(),
        Policy::new()
            .growth(Growth::Fixed)
            .prewarm(9)
            .overflow(Overflow::RecycleOldest),
        Policy::new()
            .growth(Growth::Step(7))
            .max(Policy::MAX_LIMIT)
            .ordered(true)
            .stable_id(0),
        Policy::new().growth(Growth::Linear).max_idle(0),
        Policy::new().prewarm(500).max_idle_bytes(u32::MAX as usize),
    ] {
        assert_eq!(toml(&toml::to_string(&policy).unwrap()), Ok(policy));
        assert_eq!(json(&serde_json::to_string(&policy).unwrap()), Ok(policy));
        assert_eq!(ron(&ron::to_string(&policy).unwrap()), Ok(policy));
        assert_eq!(yaml(&serde_yaml::to_string(&policy).unwrap()), Ok(policy));
        let text = ron::to_string(&policy).unwrap();
        let mut hidden = ron::Deserializer::from_str(&text).unwrap();
        assert_eq!(erased(&mut hidden), Ok(policy));
        let mut text = [0; 200];
        let len = serde_json_core::to_slice(&policy, &mut text).unwrap();
        assert_eq!(serde_json_core::from_slice(&text[..len]), Ok((policy, len)));
        let bytes = postcard::to_allocvec(&policy).unwrap();
        assert_eq!(postcard::from_bytes(&bytes), Ok(policy));
    }
}

/// Binary formats store a variant by its position, so reordering one would misread old files.
#[test]
fn version_1_numbers_the_variants_for_good() {
    let growths = [
        Growth::Fixed,
        Growth::Linear,
        Growth::Step(9),
        Growth::Double,
    ];
    assert_eq!(postcard::to_allocvec(&growths).unwrap(), [0, 1, 2, 9, 3]);
    let overflows = [Overflow::Refuse, Overflow::RecycleOldest];
    assert_eq!(postcard::to_allocvec(&overflows).unwrap(), [0, 1]);
    let stored = [1, 0, 3, 1, 50, 1, 20, 0, 0, 0];
    assert_eq!(
        postcard::from_bytes(&stored),
        Ok(Policy::new().max(50).max_idle(20))
    );
}

#[test]
fn version_2_ends_with_max_idle_bytes() {
    let policy = Policy::new().max(50).max_idle(20).max_idle_bytes(99);
    let stored = [2, 0, 3, 1, 50, 1, 20, 0, 0, 0, 1, 99];
    assert_eq!(postcard::to_allocvec(&policy).unwrap(), stored);
    assert_eq!(postcard::from_bytes(&stored), Ok(policy));
    for len in 0..stored.len() {
        assert!(postcard::from_bytes::<Policy>(&stored[..len]).is_err());
    }
    for version in [0, 3] {
        let other = [&[version], &stored[1..]].concat();
        assert!(postcard::from_bytes::<Policy>(&other).is_err());
    }
}
