//! The limit on how deeply code may nest.

use crate::messages::errors;

/// The errors for `value` in a rule or an option, on a stack of the size that rustc gives a macro.
fn errors_for(how: &str, value: &str) -> Vec<String> {
    let source = match how {
        "pool" => format!("pool! {{ P<T> {{ template: {value} }} }}"),
        "value" => format!("fn f() {{ pool!(<T> {{ template: {value} }}); }}"),
        _ => format!("#[{how}] struct S(#[reset({value})] u32);"),
    };
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    let errors = thread.spawn(move || errors(&source)).unwrap().join();
    Vec::from_iter(errors.unwrap().into_iter().map(|(message, _)| message))
}

/// `open` and `close`, each `times` over, around `1`.
fn nested(open: &str, close: &str, times: usize) -> String {
    format!("{}1{}", open.repeat(times), close.repeat(times))
}

/// What goes before and after an expression to deepen it, and how often that must be possible.
const SHAPES: [(&str, &str, usize); 12] = [
    ("", " + 1", 1400),
    ("", ".max(1)", 700),
    ("", " as u8", 1400),
    ("", " | 1 << 1", 350),
    ("", " && a < b", 450),
    ("!", "", 1400),
    ("|a| ", "", 350),
    ("|a, b| ", "", 250),
    ("move |a: u8, (b, c), d| ", "", 200),
    ("(", ")", 200),
    ("{", "}", 200),
    ("f::<u8, ", ">", 90),
];

#[test]
fn deep_code_is_read_or_refused_but_never_overflows_the_stack() {
    for how in ["derive(Poolable)", "poolable", "pool", "value"] {
        for (open, close, allowed) in SHAPES {
            let errors = |times| errors_for(how, &nested(open, close, times));
            assert_eq!(errors(allowed), [""; 0], "{open}1{close}");
            let [error] = &errors(3000)[..] else {
                panic!("expected one error for {open}1{close}");
            };
            assert!(error.starts_with("this is too long a chain"), "{error}");
        }
    }
}

#[test]
fn code_that_lies_side_by_side_may_be_of_any_length() {
    let many = |text: &str| text.repeat(3000);
    for value in [
        format!("[{}]", many("-1 + 1, ")),
        format!("{{ {} 1 }}", many("a += 1; ")),
        format!("{{ {} 1 }}", many("if a {} ")),
        format!("{{ {} 1 }}", many("#[doc = \"\"] ")),
        format!("match a {{ {} }}", many("1 => a < b, ")),
        format!("[{}]", many("|a, b| a | b, ")),
        format!("[{}]", many("A | B, || 1, ")),
        format!("text!({})", many("a + ")),
    ] {
        assert_eq!(errors_for("derive(Poolable)", &value), [""; 0]);
    }
}
