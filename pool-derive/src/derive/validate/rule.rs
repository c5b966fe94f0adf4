//! The one rule on each field.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Attribute, Expr, ExprLit, Member, Meta, MetaList};

use super::is_rule;
use crate::common::attrs::is_attr;
use crate::common::errors::{Errors, given_twice, mistake};
use crate::common::spelling::{as_written, listed, suggest};
use crate::common::tokens::{string_literal, ungroup, unwrap};
use crate::derive::model::Rule;
use crate::derive::parse::{self, Argument, reads_as_rule};
use crate::derive::self_value;

const WORDS: [&str; 5] = ["template", "clear", "nested", "with", "max_capacity"];

pub(super) fn rule(field: &syn::Field, member: &Member, packed: bool, errors: &mut Errors) -> Rule {
    let name = member.to_token_stream();
    let mut attrs = field.attrs.iter().filter(|attr| is_rule(attr));
    let Some(attr) = attrs.next() else {
        errors.add(
            field
                .ident
                .as_ref()
                .map_or_else(|| field.ty.to_token_stream(), Ident::to_token_stream),
            format!(
                "field `{name}` has no reset rule, so it would leak into the object's next life"
            ),
            "add `#[reset]` to restore its default, or `#[reset(VALUE)]` to set it\n\
             or add `#[keep]` if it should survive on purpose",
        );
        return Rule::Refused;
    };

    let errors_before = errors.count();
    let rule = from_attribute(attr, errors);
    for extra in attrs {
        errors.add(
            &extra.meta,
            format!("field `{name}` has more than one rule"),
            "remove all but one; `#[reset(with = ...)]` can do several things to a field",
        );
    }
    if packed
        && matches!(
            rule,
            Rule::Template | Rule::Clear { .. } | Rule::Nested | Rule::With(_)
        )
    {
        errors.add(
            &attr.meta,
            format!("this rule borrows `{name}`, which `#[repr(packed)]` does not allow"),
            "use `#[reset]`, `#[reset(VALUE)]` or `#[keep]`",
        );
    }
    if errors.count() == errors_before {
        rule
    } else {
        Rule::Refused
    }
}

fn from_attribute(attr: &Attribute, errors: &mut Errors) -> Rule {
    let keep = is_attr(attr.path(), "keep");
    let rule = match &attr.meta {
        Meta::Path(_) if keep => Ok(Rule::Keep),
        meta if keep => Err(mistake(
            meta,
            "`#[keep]` takes no arguments",
            "write `#[keep]` to leave the field alone, or `#[reset(VALUE)]` to set it",
        )),
        Meta::Path(_) => Ok(Rule::Plain),
        Meta::NameValue(rule) => from_literal(&rule.value),
        Meta::List(list) => Ok(from_list(list, errors)),
    };
    errors.take(rule).unwrap_or(Rule::Refused)
}

/// `#[reset = VALUE]`. rustc refuses all but unsuffixed literals, without saying what works.
fn from_literal(value: &Expr) -> syn::Result<Rule> {
    let rule = from_value(value)?;
    let text = as_written(value);
    match ungroup(value) {
        Expr::Lit(ExprLit { lit, .. }) if lit.suffix().is_empty() && !text.starts_with('-') => {
            Ok(rule)
        }
        _ => {
            let extra_parentheses = reads_as_rule(value) && !WORDS.contains(&text.as_str());
            let text = if extra_parentheses {
                format!("({text})")
            } else {
                text
            };
            Err(mistake(
                value,
                "under a derive, Rust allows only a plain literal after `=`",
                format!(
                    "write `#[reset({text})]`\n\
                     or put `#[poolable]` in place of `#[derive(Poolable)]`, and `=` takes any expression"
                ),
            ))
        }
    }
}

fn from_value(value: &Expr) -> syn::Result<Rule> {
    Ok(match string_literal(value) {
        Some(text) => Rule::Text(text.clone()),
        None => Rule::Value(without_self(value)?),
    })
}

fn from_list(list: &MetaList, errors: &mut Errors) -> Rule {
    if list.tokens.is_empty() {
        errors.add(
            list,
            "this rule is empty",
            "write `#[reset]` for the default, or put a value in the parentheses",
        );
    }
    let errors_before = errors.count();
    let mut rule = None;
    let mut limit = None;
    for argument in parse::arguments(list, errors) {
        match &argument {
            Argument::Named(word, value) if word == "max_capacity" => {
                let value =
                    errors.take(required(word, value.as_ref(), "clear, max_capacity = 1024"));
                if limit.replace((word.clone(), value)).is_some() {
                    errors.push(given_twice(word));
                }
            }
            _ => match errors.take(from_argument(&argument)) {
                Some(_) if rule.is_some() => errors.add(
                    argument,
                    "a field takes one rule, and this is a second",
                    "remove one; `with = ...` can do several things to a field",
                ),
                found => rule = rule.or(found),
            },
        }
    }
    match (&mut rule, limit) {
        (Some(Rule::Clear { max_capacity, .. }), Some((_, value))) => *max_capacity = value,
        // After a mistake, the word that was meant may well have been `clear`.
        (_, Some((word, _))) if errors.count() == errors_before => errors.add(
            word,
            "`max_capacity` only goes with `clear`",
            "write `#[reset(clear, max_capacity = ...)]`",
        ),
        _ => {}
    }
    rule.unwrap_or(Rule::Refused)
}

fn from_argument(argument: &Argument) -> syn::Result<Rule> {
    let (word, value) = match argument {
        Argument::Named(word, value) => (word, value.as_ref()),
        Argument::Value(value) => return from_value(value),
    };
    let rule = match word.to_string().as_str() {
        "with" => return required(word, value, "with = function").map(Rule::With),
        "template" => Rule::Template,
        "nested" => Rule::Nested,
        "clear" => Rule::Clear {
            word: word.clone(),
            max_capacity: None,
        },
        _ => return Err(unknown(word, value)),
    };
    match value {
        Some(value) => Err(mistake(
            value,
            format!("`{word}` takes no value"),
            format!("write `#[reset({word})]`"),
        )),
        None => Ok(rule),
    }
}

fn unknown(word: &Ident, value: Option<&Expr>) -> syn::Error {
    let name = word.to_string();
    let fix = match (name.as_str(), value) {
        ("default", None) => "write plain `#[reset]` for the type's default".to_owned(),
        ("keep" | "skip" | "ignore", None) => "write `#[keep]` to leave the field alone".to_owned(),
        ("default" | "value" | "to", Some(value)) => {
            format!("write `#[reset({})]`", as_written(value))
        }
        _ => {
            let mut known = format!(
                "the rules are {}",
                listed(&["template", "clear", "nested", "with = ..."])
            );
            if value.is_none() {
                known +=
                    &format!("\nif `{name}` is a value, add parentheses: `#[reset(({name}))]`");
            }
            suggest(&name, &WORDS, &known)
        }
    };
    mistake(word, format!("unknown rule `{name}`"), fix)
}

/// The code after `word =`.
fn required(word: &Ident, value: Option<&Expr>, example: &str) -> syn::Result<Expr> {
    let value = value.ok_or_else(|| {
        mistake(
            word,
            format!("`{word}` needs a value"),
            format!("write `#[reset({example})]`"),
        )
    })?;
    match string_literal(value) {
        Some(text) => Err(mistake(
            text,
            format!("`{word}` takes code, not a string"),
            format!("remove the quotes: `{word} = {}`", text.value()),
        )),
        None => without_self(value),
    }
}

fn without_self(value: &Expr) -> syn::Result<Expr> {
    match self_value::find(value.to_token_stream()) {
        Some(token) => Err(mistake(
            token,
            "a rule cannot read `self`: that would carry the last life into the next",
            "use a constant, or `#[reset(template)]` for a value that differs from pool to pool\n\
             to work it out from other fields, use `#[poolable(on_spawn = ...)]`",
        )),
        None => Ok(unwrap(value).clone()),
    }
}
