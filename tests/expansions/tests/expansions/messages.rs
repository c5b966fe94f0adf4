//! The macros' own errors. This runs in a moment, which mutation testing needs.

use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::LitStr;

use crate::source::{expand, expand_again};

/// The message and the line of each `compile_error!` that `source` expands to.
pub fn errors(source: &str) -> Vec<(String, usize)> {
    let mut found = Vec::new();
    for output in expand(source) {
        collect(output.clone(), &mut found);
        collect(expand_again(output).unwrap_or_default(), &mut found);
    }
    found
}

fn collect(output: TokenStream, found: &mut Vec<(String, usize)>) {
    let mut tokens = output.into_iter();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) => collect(group.stream(), found),
            TokenTree::Ident(word) if word == "compile_error" => {
                let Some(TokenTree::Group(message)) = tokens.nth(1) else {
                    panic!("`compile_error` has no message");
                };
                let message: LitStr = syn::parse2(message.stream()).unwrap();
                found.push((message.value(), word.span().start().line));
            }
            _ => {}
        }
    }
}

/// The message and the line of each error with a `help:` in its heading, as only ours have.
fn errors_shown(stderr: &str) -> Vec<(String, usize)> {
    let ours = |error: &str| {
        let (message, rest) = error.split_once("--> ")?;
        let message = message.trim_end().replace("\n       help", "\nhelp");
        let line = rest.split(':').nth(1)?.parse().ok()?;
        message.contains("\nhelp").then_some((message, line))
    };
    stderr.split("error: ").filter_map(ours).collect()
}

#[test]
fn match_those_that_rustc_shows() {
    // These need rustc: to apply another macro, or to place an error on the call itself.
    let skipped = [
        "field_added_by_macro.rs",
        "misuse.rs",
        "not_a_type.rs",
        "too_deep.rs",
    ];
    let mut compared = 0;
    let folders = ["ours", "rustc"].map(|words| {
        ["attribute", "derive", "pool", "restore"]
            .map(|folder| Path::new("../ui").join(words).join(folder))
    });
    for folder in folders.as_flattened() {
        for case in fs::read_dir(folder).unwrap() {
            let case = case.unwrap().path();
            if case.extension().unwrap() != "rs" || skipped.iter().any(|name| case.ends_with(name))
            {
                continue;
            }
            let stderr = fs::read_to_string(case.with_extension("stderr")).unwrap();
            let mut made = errors(&fs::read_to_string(&case).unwrap());
            let mut shown = errors_shown(&stderr);
            made.sort();
            shown.sort();
            assert_eq!(made, shown, "in {}", case.display());
            compared += shown.len();
        }
    }
    assert!(compared > 50, "only {compared} errors were found");
}

/// The first fix that the only error of `source` offers.
fn fix(source: &str) -> String {
    let [(message, _)] = &errors(source)[..] else {
        panic!("expected one error from `{source}`: {:?}", errors(source));
    };
    message.split("\nhelp: ").nth(1).unwrap().to_owned()
}

fn fix_for_rule(rule: &str) -> String {
    fix(&format!("#[derive(Poolable)] struct S(#[{rule}] u8);"))
}

#[test]
fn a_near_miss_gets_a_suggestion() {
    let growth = |word| fix(&format!("pool! {{ P<T> {{ growth: {word} }} }}"));
    for (word, meant) in [
        ("double", "Double"),
        ("Dou", "Double"),
        ("Odubel", "Double"),
        ("Duoble", "Double"),
        ("Xxdouble", "Double"),
        ("Doubling", ""),
        ("Do", ""),
        ("Ouble", "Double"),
        ("Ble", ""),
        ("Tsep", "Step"),
        ("Stpe", "Step"),
        ("Stop", "Step"),
        ("Tep", "Step"),
        ("Steps", "Step"),
        ("Spet", ""),
        ("Tspe", ""),
        ("Txep", ""),
        ("Xsep", ""),
        ("Xxstep", ""),
        ("Stepxx", ""),
        ("Growth::FIXED", "Fixed"),
        ("Stepp(4)", "Step"),
    ] {
        let expected = match meant {
            "" => "the choices are `Fixed`, `Linear`, `Step(n)` and `Double`".to_owned(),
            meant => format!("did you mean `{meant}`?"),
        };
        assert_eq!(growth(word), expected, "for {word}");
    }
}

#[test]
fn the_working_spelling_reads_as_it_was_typed() {
    for value in [
        "-1",
        "Point { x: 1, y: -2 }",
        "{ 1 }",
        "&mut [0; 4]",
        "GRID[0].cells",
        "A as u8 == B && !C",
        "0..=9",
        "size_of::<&'static str>() - 1",
        "None::<Vec<u8>> as Slot",
        "f(a * -b)?",
    ] {
        assert_eq!(
            fix_for_rule(&format!("reset = {value}")),
            format!("write `#[reset({value})]`")
        );
    }
}

#[test]
fn a_word_after_equals_gets_parentheses_unless_it_is_a_rule() {
    assert_eq!(fix_for_rule("reset = speed"), "write `#[reset((speed))]`");
    assert_eq!(fix_for_rule("reset = clear"), "write `#[reset(clear)]`");
}

#[test]
fn self_is_found_wherever_it_is_read() {
    for value in [
        "self",
        "Point { x: self.x }",
        "m!(self: u8)",
        "m!(self, : u8)",
        "{ use a::b; self.x }",
        "{ impl A for B {} self.x }",
        r#"format!("{} { self }", 1)"#,
    ] {
        let fix = fix_for_rule(&format!("reset({value})"));
        assert!(fix.starts_with("use a constant"), "{value}: {fix}");
    }
}
