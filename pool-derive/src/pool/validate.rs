//! Turns the parsed options into a model, reporting every mistake on the way.
//!
//! Whether the policy makes sense is left to `const` code, which can see through named constants.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Expr, ExprLit, Lit, LitInt};

use super::model::{Head, Pool, Setting, Source};
use super::parse::Body;
use super::words::{Choices, GROWTH, OVERFLOW, OptionWord};
use crate::common::attrs::{conditions, is_named, remove_derives};
use crate::common::errors::{Errors, mistake};
use crate::common::options::{Entry, crate_path, module};
use crate::common::precedence::without_trailing_plus;
use crate::common::spans::user_span;
use crate::common::spelling::{as_written, listed, suggest};
use crate::common::tokens::{contains, is_word, string_literal, ungroup, unwrap};
use crate::common::words::Words;

pub(super) fn declarations(found: Vec<(Head, Body)>, errors: &mut Errors) -> Vec<(Head, Pool)> {
    let validate = |(mut head, body): (Head, Body)| {
        for provided in ["Debug", "Default"] {
            for path in remove_derives(&mut head.attrs, |path| is_named(path, provided)) {
                errors.add(
                    path,
                    format!("`pool!` already implements `{provided}`"),
                    "remove it from this list",
                );
            }
        }
        let pool = pool(body, Some(&head.name), errors);
        (head, pool)
    };
    let pools = Vec::from_iter(found.into_iter().map(validate));
    refuse_repeated_ids(&pools, errors);
    pools
}

/// Only literals can be compared here, and pools under `#[cfg]` may never exist together.
fn refuse_repeated_ids(pools: &[(Head, Pool)], errors: &mut Errors) {
    let mut owners = HashMap::new();
    for (head, pool) in pools
        .iter()
        .filter(|(head, _)| conditions(&head.attrs).is_empty())
    {
        let Some(id) = literal_id(pool) else {
            continue;
        };
        if let Some(other) = owners.insert(id.base10_digits(), &head.name) {
            errors.add(
                id,
                format!("pool `{other}` has `stable_id` {} too, so each would accept the other's handles", id.base10_digits()),
                "give each pool its own id\n\
                 or remove the ids, which only peers that must agree on handles need",
            );
        }
    }
}

fn literal_id(pool: &Pool) -> Option<&LitInt> {
    let is_id = |(option, _): &&(Ident, _)| option == OptionWord::StableId.name();
    let (_, Setting::Constant(value)) = pool.policy.iter().find(is_id)? else {
        return None;
    };
    match unwrap(value) {
        Expr::Lit(ExprLit {
            lit: Lit::Int(id), ..
        }) => Some(id),
        _ => None,
    }
}

pub(super) fn pool(body: Body, declared: Option<&Ident>, errors: &mut Errors) -> Pool {
    let name = declared.map_or_else(|| as_written(&body.object), |name| name.unraw().to_string());
    let mut pool = Pool {
        object: without_trailing_plus(&body.object),
        name: name.into_token_stream(),
        krate: crate_path(None),
        source: Source::Default,
        policy: Vec::new(),
        check_at: Some(body.braces),
    };
    let errors_before = errors.count();
    for entry in body.options {
        let outcome = set(&mut pool, entry, errors);
        errors.take(outcome);
    }
    if !body.complete || errors.count() > errors_before {
        pool.check_at = None;
        if matches!(pool.source, Source::Default) {
            pool.source = Source::Unknown;
        }
    }
    pool
}

fn set(pool: &mut Pool, entry: Entry<OptionWord>, errors: &mut Errors) -> syn::Result<()> {
    let (option, Some(value)) = (entry.word.clone(), entry.value.clone()) else {
        return Ok(());
    };
    match entry.option {
        OptionWord::Name => pool.name = name(value)?,
        OptionWord::Crate => {
            pool.krate = crate_path(entry.path("path", module, errors));
        }
        OptionWord::Template | OptionWord::Factory if !matches!(pool.source, Source::Default) => {
            return Err(mistake(
                option,
                "a pool takes a `template` or a `factory`, not both",
                "remove one: a template is cloned for each object, and a factory is called",
            ));
        }
        OptionWord::Template => pool.source = Source::Template(value),
        OptionWord::Factory => pool.source = Source::Factory(value),
        OptionWord::Growth => pool.policy.push((option, choice(value, GROWTH)?)),
        OptionWord::Overflow => pool.policy.push((option, choice(value, OVERFLOW)?)),
        OptionWord::Prewarm
        | OptionWord::Max
        | OptionWord::MaxIdle
        | OptionWord::MaxIdleBytes
        | OptionWord::Ordered
        | OptionWord::StableId => {
            pool.policy
                .push((option, Setting::Constant(constant(value)?)));
        }
    }
    Ok(())
}

/// A declared type uses its name in each constructor. Passing it through the same function makes
/// a type error the same in each, and rustc shows it once.
fn name(value: Expr) -> syn::Result<TokenStream> {
    match ungroup(&value) {
        Expr::Lit(literal) if string_literal(&value).is_none() => Err(mistake(
            literal,
            "`name` takes a string",
            "write it as in `name: \"bullets\"`",
        )),
        Expr::Lit(_) => Ok(value.into_token_stream()),
        _ => Ok(quote!(__pool::name(#value))),
    }
}

fn constant(value: Expr) -> syn::Result<Expr> {
    if contains(&value, &|token| is_word(token, "Self")) {
        return Err(mistake(
            value,
            "a policy in `pool!` is checked at compile time, where it cannot use `Self`",
            "name the type or a constant, or call `Pool::new` with a `Policy` made at run time",
        ));
    }
    Ok(value)
}

/// One of the `variants` of the enum `owner`, or any other constant of that type.
fn choice(value: Expr, Choices { owner, variants }: Choices) -> syn::Result<Setting> {
    let value = constant(value)?;
    let (callee, arguments) = match ungroup(&value) {
        Expr::Call(call) => (ungroup(&call.func), Some(&call.args)),
        other => (other, None),
    };
    let noun = owner.to_lowercase();
    let known = format!("the choices are {}", listed(variants)).replace("Step", "Step(n)");
    let path = match callee {
        Expr::Path(path) if path.qself.is_none() && path.path.leading_colon.is_none() => &path.path,
        Expr::Lit(literal) => {
            let fix = suggest(as_written(literal).trim_matches('"'), variants, &known);
            return Err(mistake(
                literal,
                format!("`{noun}` takes a name, not a literal"),
                fix,
            ));
        }
        _ => return Ok(Setting::Constant(value)),
    };
    let (qualifier, name) = match Vec::from_iter(&path.segments).as_slice() {
        [name] => (None, &name.ident),
        [qualifier, name] if qualifier.ident == owner => (Some(&qualifier.ident), &name.ident),
        _ => return Ok(Setting::Constant(value)),
    };

    let text = name.to_string();
    if !variants.contains(&text.as_str()) {
        let is_constant = !text.contains(char::is_lowercase);
        let is_function = arguments.is_some() && text.starts_with(char::is_lowercase);
        if qualifier.is_none() && (is_constant || is_function) {
            return Ok(Setting::Constant(value));
        }
        return Err(mistake(
            name,
            format!("unknown {noun} `{name}`"),
            suggest(&text, variants, &known),
        ));
    }
    match (text == "Step", arguments.map(|arguments| arguments.len())) {
        (true, Some(1)) | (false, None) => Ok(Setting::Variant {
            owner: qualifier
                .cloned()
                .unwrap_or_else(|| Ident::new(owner, user_span(name.span()))),
            qualified: qualifier.is_some(),
            name: name.clone(),
            argument: arguments.and_then(|arguments| arguments.first().cloned()),
        }),
        (true, _) => Err(mistake(
            &value,
            "`Step` needs the number of objects to add",
            "write it as in `Step(16)`",
        )),
        (false, _) => Err(mistake(
            &value,
            format!("`{name}` takes no arguments"),
            format!("write `{noun}: {name}`"),
        )),
    }
}
