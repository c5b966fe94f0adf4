//! The options in `#[poolable(...)]`.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::parse::Parser;
use syn::{Attribute, Expr, Meta, Path};

use crate::common::attrs::is_attr;
use crate::common::errors::{Errors, given_twice, mistake};
use crate::common::spelling::{listed, suggest};
use crate::common::tokens::{string_literal, ungroup};
use crate::derive::model::Options;
use crate::derive::parse::{self, Argument};
use crate::derive::self_value;

const OPTIONS: [&str; 4] = ["on_spawn", "on_despawn", "default", "crate"];

pub(in crate::derive) fn options(attrs: &[Attribute], errors: &mut Errors) -> Options {
    let mut options = Options::default();
    let mut seen = Vec::new();
    for attr in attrs.iter().filter(|attr| is_attr(attr.path(), "poolable")) {
        match &attr.meta {
            Meta::List(list) if !list.tokens.is_empty() => {
                for argument in parse::arguments(list, errors) {
                    errors.take(set(&mut options, argument, &mut seen));
                }
            }
            Meta::Path(path) => errors.add(
                path,
                "this struct already derives `Poolable`",
                "`#[poolable]` goes in place of `#[derive(Poolable)]`: remove one of them",
            ),
            meta => errors.add(
                meta,
                "expected options in parentheses, as in `#[poolable(default)]`",
                known(),
            ),
        }
    }
    options
}

fn known() -> String {
    format!("the options are {}", listed(&OPTIONS))
}

fn set(options: &mut Options, argument: Argument, seen: &mut Vec<String>) -> syn::Result<()> {
    let (word, value) = match argument {
        Argument::Named(word, value) => (word, value),
        Argument::Value(value) => {
            let fix = match &value {
                Expr::Call(call)
                    if OPTIONS.contains(&&*call.func.to_token_stream().to_string()) =>
                {
                    format!("write `{} = path`", call.func.to_token_stream())
                }
                value => suggest(&value.to_token_stream().to_string(), &OPTIONS, &known()),
            };
            return Err(mistake(value, "expected an option", fix));
        }
    };
    let name = word.to_string();
    if !OPTIONS.contains(&name.as_str()) {
        return Err(mistake(
            word,
            format!("unknown option `{name}`"),
            suggest(&name, &OPTIONS, &known()),
        ));
    }
    if seen.contains(&name) {
        return Err(given_twice(&word));
    }
    seen.push(name.clone());

    match name.as_str() {
        "on_spawn" => options.on_spawn = Some(hook(&word, value)?),
        "on_despawn" => options.on_despawn = Some(hook(&word, value)?),
        "crate" => {
            let path = path(&word, value, "path::to::pool_core")?;
            options.krate = Some(Path::parse_mod_style.parse2(path.into_token_stream())?);
        }
        _ => {
            options.default = true;
            if let Some(value) = value {
                return Err(mistake(
                    value,
                    "`default` takes no value",
                    "write `#[poolable(default)]`",
                ));
            }
        }
    }
    Ok(())
}

fn hook(word: &Ident, value: Option<Expr>) -> syn::Result<Expr> {
    let example = "Self::method";
    let path = path(word, value, example)?;
    match self_value::find(path.to_token_stream()) {
        Some(_) => Err(needs_path(path, word, example)),
        None => Ok(path),
    }
}

fn path(word: &Ident, value: Option<Expr>, example: &str) -> syn::Result<Expr> {
    let value = value.ok_or_else(|| needs_path(word, word, example))?;
    match (ungroup(&value), string_literal(&value)) {
        (path @ Expr::Path(_), _) => Ok(path.clone()),
        (_, Some(text)) => Err(needs_path(text, word, &text.value())),
        _ => Err(needs_path(&value, word, example)),
    }
}

fn needs_path(at: impl ToTokens, word: &Ident, example: &str) -> syn::Error {
    mistake(
        at,
        format!("`{word}` needs a path"),
        format!("write `{word} = {example}`"),
    )
}
