//! What serde's attributes do to a field that the data lacks. Their mistakes are serde's to report.

use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Expr, ExprLit, Lit, Meta};

use crate::common::attrs::{is_named, named};
use crate::common::errors::Errors;
use crate::common::spelling::as_written;
use crate::common::tokens::{flatten, is_punct, unwrap};
use crate::poolable::model::{Body, Item, ResetField, Rule, Skipped};
use crate::poolable::spelt::is_marker;

/// The words of a type's or field's `#[serde(...)]` that matter here.
#[derive(Default)]
struct Words {
    /// `skip` or `skip_deserializing`.
    skip: Option<Ident>,
    bare_default: Option<Ident>,
    /// `default = "path"`.
    has_own_default: bool,
    /// `from` or `try_from`, under which serde ignores the other words.
    converts: bool,
}

impl Words {
    fn of(attrs: &[Attribute]) -> Self {
        let mut words = Self::default();
        for attr in named(attrs, &["serde"]) {
            let Meta::List(list) = &attr.meta else {
                continue;
            };
            for entry in flatten(list.tokens.clone()).split(|token| is_punct(token, ',')) {
                let [TokenTree::Ident(word), value @ ..] = entry else {
                    continue;
                };
                match (word.to_string().as_str(), value) {
                    ("skip" | "skip_deserializing", []) => words.skip = Some(word.clone()),
                    ("default", []) => words.bare_default = Some(word.clone()),
                    ("default", _) => words.has_own_default = true,
                    ("from" | "try_from", _) => words.converts = true,
                    _ => {}
                }
            }
        }
        words
    }
}

/// Marks the skipped fields, and refuses each default that contradicts a rule.
pub(super) fn check(item: &mut Item<'_>, errors: &mut Errors) {
    let owner = Words::of(&item.user.attrs);
    let fields = match &mut item.body {
        _ if owner.converts => return,
        Body::Struct(body) => Vec::from_iter(&mut body.fields),
        Body::Enum(body) => Vec::from_iter(body.variants.iter_mut().flat_map(|it| &mut it.fields)),
        Body::Refused => return,
    };
    let mut left_to_owner = None;
    for field in fields {
        let own = Words::of(field.attrs);
        if own.skip.is_some() && !is_marker(&field.ty) {
            let inherits = owner.has_own_default && own.bare_default.is_none();
            let has_own_default = own.has_own_default || inherits;
            field.skipped = Some(Skipped { has_own_default });
        }
        if own.has_own_default || field.required.is_some() {
            continue;
        }
        let is_template = matches!(field.rule, Rule::Template);
        match (&own.bare_default, value(field), &own.skip) {
            (Some(word), None, _) if is_template => refuse_template_default(field, word, errors),
            (Some(word), Some(value), _) => refuse_default(field, word, &value, errors),
            (None, Some(_), _) if owner.bare_default.is_some() => {
                left_to_owner.get_or_insert_with(|| field.name());
            }
            (None, Some(value), Some(word)) if !owner.has_own_default => {
                refuse_skip(field, word, &value, errors);
            }
            _ => {}
        }
    }
    if let (Some(word), Some(field), None) =
        (owner.bare_default, left_to_owner, &item.options.default)
    {
        let name = &item.user.ident;
        errors.add(
            word,
            format!("`#[serde(default)]` would fill field `{field}` from a `Default` that may ignore its rule"),
            format!(
                "replace that `Default` with `#[poolable(default)]`, which follows the rules\n\
                 or, if you wrote it to give the right values, say so: `#[serde(default = \"{name}::default\")]`"
            ),
        );
    }
}

/// The value of the field's rule, unless it is plainly the default of its type.
fn value(field: &ResetField<'_>) -> Option<String> {
    match &field.rule {
        Rule::Value(value) | Rule::Computed(value) if !is_default(value) => Some(as_written(value)),
        Rule::Text(text) if !text.value().is_empty() => Some(text.to_token_stream().to_string()),
        _ => None,
    }
}

fn is_default(value: &Expr) -> bool {
    match unwrap(value) {
        Expr::Lit(ExprLit { lit, .. }) => match lit {
            Lit::Int(number) => number.base10_digits() == "0",
            Lit::Float(number) => number.base10_digits().parse() == Ok(0.0_f64),
            Lit::Bool(flag) => !flag.value,
            _ => false,
        },
        Expr::Path(value) => is_named(&value.path, "None"),
        call => as_written(call) == "Default::default()",
    }
}

fn refuse_default(field: &ResetField<'_>, word: &Ident, value: &str, errors: &mut Errors) {
    errors.add(
        word,
        format!(
            "`#[serde(default)]` would give field `{}` its type's default, where its rule gives `{value}`",
            field.name()
        ),
        format!(
            "write `#[serde(default = \"path\")]`, with a function that returns the value{}",
            or_on_the_struct(field, "move `#[serde(default)]` to")
        ),
    );
}

fn refuse_template_default(field: &ResetField<'_>, word: &Ident, errors: &mut Errors) {
    errors.add(
        word,
        format!(
            "`#[serde(default)]` would give field `{}` its type's default, and not the template's value",
            field.name()
        ),
        "write `#[serde(default = \"path\")]`, with a function that returns the value\n\
         or write `#[serde(skip)]` alone, to leave the field out of saves and take it from the pool",
    );
}

fn refuse_skip(field: &ResetField<'_>, word: &Ident, value: &str, errors: &mut Errors) {
    errors.add(
        word,
        format!(
            "`#[serde({word})]` would give field `{}` its type's default, where its rule gives `{value}`",
            field.name()
        ),
        format!(
            "write `#[serde({word}, default = \"path\")]`, with a function that returns the value{}\n\
             or write `#[serde(skip_serializing)]`, if the type is never deserialised",
            or_on_the_struct(field, "put `#[serde(default)]` on")
        ),
    );
}

fn or_on_the_struct(field: &ResetField<'_>, action: &str) -> String {
    match field.variant {
        None => format!("\nor {action} the struct, beside `#[poolable(default)]`"),
        Some(_) => String::new(),
    }
}
