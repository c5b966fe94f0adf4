//! The one rule on each field, and whether it suits the place where the field is.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Attribute, Expr, ExprLit, Member, Meta};

use super::{list, rules, value};
use crate::common::attrs::is_attr;
use crate::common::errors::{Errors, mistake};
use crate::common::fields::{no_rule, second_rule};
use crate::common::spelling::as_written;
use crate::common::tokens::ungroup;
use crate::poolable::arguments::reads_as_word;
use crate::poolable::model::{Required, Rule};
use crate::poolable::words;

/// What a field is part of.
#[derive(Clone, Copy)]
pub(super) enum Owner<'a> {
    Struct { packed: bool },
    KeptVariant,
    StartVariant,
    DroppedVariant { start: &'a Ident },
}

pub(super) fn rule(
    field: &syn::Field,
    member: &Member,
    owner: Owner<'_>,
    errors: &mut Errors,
) -> (Rule, Option<Required>) {
    let name = member.to_token_stream();
    let mut attrs = rules(&field.attrs);
    let attr = match (attrs.next(), owner) {
        (None, Owner::DroppedVariant { .. }) => return (Rule::Dropped, None),
        (None, _) => {
            errors.push(missing(field, member, owner));
            return (Rule::Refused, None);
        }
        (Some(attr), Owner::DroppedVariant { start }) => {
            errors.add(
                &attr.meta,
                format!("this rule would never run: a reset replaces this variant with `{start}`"),
                "remove the rule\n\
                 or use `#[poolable(keep_variant)]` in place of a `#[reset]` variant",
            );
            return (Rule::Refused, None);
        }
        (Some(attr), _) => attr,
    };

    let errors_before = errors.count();
    let (rule, required) = from_attribute(attr, errors);
    for extra in attrs {
        let fix = "remove all but one; `#[reset(with = ...)]` can do several things to a field";
        errors.push(second_rule(&extra.meta, member, fix));
    }
    let takes_arguments = matches!((owner, member), (Owner::Struct { .. }, Member::Named(_)));
    // A refused field stays among the arguments, so that the spawns add no errors of their own.
    let argument = required.filter(|_| takes_arguments);
    let (borrows, is_kept) = match rule {
        Rule::Keep => (false, true),
        Rule::Plain | Rule::Value(_) | Rule::Computed(_) | Rule::Text(_) => {
            (required == Some(Required::ByRef), false)
        }
        Rule::Template | Rule::Clear { .. } | Rule::Nested { .. } | Rule::With(_) => (true, false),
        Rule::Dropped | Rule::Refused => return (rule, argument),
    };
    match owner {
        _ if required.is_some() && !takes_arguments => errors.add(
            &attr.meta,
            "`required` only works in a struct with named fields",
            match owner {
                Owner::Struct { .. } => "name the fields, since each argument takes its field's name",
                _ => "give this field another rule; the struct that holds the enum can require all of it, with `#[reset(required, parked = VALUE)]`",
            },
        ),
        Owner::Struct { packed: true } if borrows => errors.add(
            &attr.meta,
            format!("this rule borrows `{name}`, which `#[repr(packed)]` does not allow"),
            match required {
                Some(_) => "use `#[reset(required)]`, which takes the value",
                None => "use `#[reset]`, `#[reset(VALUE)]` or `#[keep]`",
            },
        ),
        Owner::StartVariant if is_kept => errors.add(
            &attr.meta,
            format!("field `{name}` cannot be kept: it is lost whenever a life leaves this variant"),
            "give it a rule such as `#[reset]`, or move it to the struct that holds the enum",
        ),
        Owner::Struct { .. } | Owner::StartVariant | Owner::KeptVariant | Owner::DroppedVariant { .. } => {}
    }
    if errors.count() == errors_before {
        (rule, argument)
    } else {
        (Rule::Refused, argument)
    }
}

fn missing(field: &syn::Field, member: &Member, owner: Owner<'_>) -> syn::Error {
    let mut fixes =
        "add `#[reset]` for its type's default, or `#[reset(VALUE)]` to set it".to_owned();
    if !matches!(owner, Owner::Struct { packed: true }) {
        fixes +=
            "\nor add `#[reset(template)]` for the value from your `Default`, template or factory";
    }
    if !matches!(owner, Owner::StartVariant) {
        fixes += "\nor add `#[keep]` if it should survive on purpose";
    }
    let harm = "it would leak into the object's next life";
    no_rule(field, member, "reset", harm, &fixes)
}

fn from_attribute(attr: &Attribute, errors: &mut Errors) -> (Rule, Option<Required>) {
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
        Meta::List(list) => return list::rule(list, errors),
    };
    (errors.take(rule).unwrap_or(Rule::Refused), None)
}

/// `#[reset = VALUE]`. rustc refuses all but unsuffixed literals, without saying what works.
fn from_literal(value: &Expr) -> syn::Result<Rule> {
    let rule = value::rule(value)?;
    let text = as_written(value);
    match ungroup(value) {
        Expr::Lit(ExprLit { lit, .. }) if lit.suffix().is_empty() && !text.starts_with('-') => {
            Ok(rule)
        }
        _ => {
            let extra_parentheses =
                reads_as_word(value) && !words::in_reset().contains(&text.as_str());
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
