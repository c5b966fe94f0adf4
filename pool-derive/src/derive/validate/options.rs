//! The options in `#[poolable(...)]`.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::parse::Parser;
use syn::{Attribute, Expr, Meta, Path};

use crate::common::attrs::is_attr;
use crate::common::errors::{Errors, given_twice, mistake};
use crate::common::host::in_editor;
use crate::common::spelling::{listed, suggest};
use crate::common::tokens::{string_literal, ungroup};
use crate::derive::model::Options;
use crate::derive::parse::{self, Argument};
use crate::derive::self_value;
use crate::derive::words::OptionWord;

pub(in crate::derive) fn options(attrs: &[Attribute], errors: &mut Errors) -> Options {
    let mut options = Options::default();
    let mut seen = Vec::new();
    for attr in attrs.iter().filter(|attr| is_attr(attr.path(), "poolable")) {
        match &attr.meta {
            // In an editor, a bare `#[poolable]` leaves an empty list, where options complete.
            Meta::List(list) if !list.tokens.is_empty() || in_editor() => {
                for argument in parse::arguments(list, errors) {
                    errors.take(set(&mut options, argument, &mut seen));
                }
            }
            Meta::Path(path) => errors.add(
                path,
                "this type already derives `Poolable`",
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
    format!("the options are {}", listed(OptionWord::NAMES))
}

fn set(options: &mut Options, argument: Argument, seen: &mut Vec<OptionWord>) -> syn::Result<()> {
    let (word, value) = match argument {
        Argument::Named(word, value) => (word, value),
        Argument::Value(value) => return Err(not_an_option(&value)),
    };
    let name = word.to_string();
    let Some(option) = OptionWord::named(&name) else {
        return Err(mistake(
            word,
            format!("unknown option `{name}`"),
            suggest(&name, OptionWord::NAMES, &known()),
        ));
    };
    if seen.contains(&option) {
        return Err(given_twice(&word));
    }
    seen.push(option);

    let entry = Entry {
        option,
        word,
        value,
    };
    match option {
        OptionWord::OnSpawn => options.on_spawn = Some(entry.hook()?),
        OptionWord::OnDespawn => options.on_despawn = Some(entry.hook()?),
        OptionWord::Default => entry.flag(&mut options.default)?,
        OptionWord::Clone => entry.flag(&mut options.clone)?,
        OptionWord::KeepVariant => entry.flag(&mut options.keep_variant)?,
        OptionWord::Args => options.args = Some(entry.name()?),
        OptionWord::Crate => {
            let path = entry.path("path")?.into_token_stream();
            options.krate = Some(Path::parse_mod_style.parse2(path)?);
        }
    }
    Ok(())
}

fn not_an_option(value: &Expr) -> syn::Error {
    let called = match value {
        Expr::Call(call) => OptionWord::named(&call.func.to_token_stream().to_string()),
        _ => None,
    };
    let fix = match called {
        Some(option) => format!("write `{}`", option.example()),
        None => suggest(
            &value.to_token_stream().to_string(),
            OptionWord::NAMES,
            &known(),
        ),
    };
    mistake(value, "expected an option", fix)
}

/// An option as it was written.
struct Entry {
    option: OptionWord,
    word: Ident,
    value: Option<Expr>,
}

impl Entry {
    /// Sets the flag even after a mistake, so that code which relies on it adds no errors.
    fn flag(&self, flag: &mut Option<Ident>) -> syn::Result<()> {
        let word = flag.insert(self.word.clone());
        match &self.value {
            Some(value) => Err(mistake(
                value,
                format!("`{word}` takes no value"),
                format!("write `#[poolable({word})]`"),
            )),
            None => Ok(()),
        }
    }

    fn hook(&self) -> syn::Result<Expr> {
        let path = self.path("path")?;
        match self_value::find(path.to_token_stream()) {
            Some(_) => Err(self.needs("path", path)),
            None => Ok(path),
        }
    }

    fn name(&self) -> syn::Result<Ident> {
        let path = self.path("name")?;
        syn::parse2(path.to_token_stream()).map_err(|_| self.needs("name", path))
    }

    fn path(&self, what: &str) -> syn::Result<Expr> {
        let Self { word, value, .. } = self;
        let value = value.as_ref().ok_or_else(|| self.needs(what, word))?;
        match (ungroup(value), string_literal(value)) {
            (path @ Expr::Path(_), _) => Ok(path.clone()),
            (_, Some(text)) => Err(mistake(
                text,
                format!("`{word}` needs a {what}"),
                format!("write `{word} = {}`", text.value()),
            )),
            _ => Err(self.needs(what, value)),
        }
    }

    fn needs(&self, what: &str, at: impl ToTokens) -> syn::Error {
        mistake(
            at,
            format!("`{}` needs a {what}", self.word),
            format!("write `{}`", self.option.example()),
        )
    }
}
