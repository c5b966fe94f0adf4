//! Judges the entries of an attribute's list: each a known word, given once, with a suitable value.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::{Expr, MetaList, Path};

use super::arguments::{Argument, arguments};
use super::errors::{Errors, given_twice, mistake};
use super::spelling::{listed, suggest};
use super::tokens::{string_literal, ungroup};
use super::words::Words;

/// Gives `set` each option in `list` that is known, and not yet `seen` in this list or another.
pub(crate) fn read<W: Words>(
    list: &MetaList,
    seen: &mut Vec<W>,
    errors: &mut Errors,
    mut set: impl FnMut(Entry<W>) -> syn::Result<()>,
) {
    for argument in arguments(list, errors) {
        errors.take(entry(argument, seen).and_then(&mut set));
    }
}

pub(crate) fn entry<W: Words>(argument: Argument, seen: &mut Vec<W>) -> syn::Result<Entry<W>> {
    let (word, value) = match argument {
        Argument::Named(word, value) => (word, value),
        Argument::Value(value) => return Err(not_an_option::<W>(&value)),
    };
    let option = known_option(&word)?;
    if seen.contains(&option) {
        return Err(given_twice(&word));
    }
    seen.push(option);
    Ok(Entry {
        option,
        word,
        value,
    })
}

pub(crate) fn known_option<W: Words>(word: &Ident) -> syn::Result<W> {
    let name = word.to_string();
    W::named(&name).ok_or_else(|| {
        let fix = suggest(&name, W::NAMES, &all_options::<W>());
        mistake(word, format!("unknown option `{name}`"), fix)
    })
}

pub(crate) fn all_options<W: Words>() -> String {
    format!("the options are {}", listed(W::NAMES))
}

fn not_an_option<W: Words>(value: &Expr) -> syn::Error {
    let called = match value {
        Expr::Call(call) => W::named(&call.func.to_token_stream().to_string()),
        _ => None,
    };
    let fix = match called {
        Some(option) => format!("write `{}`", option.example()),
        None => suggest(
            &value.to_token_stream().to_string(),
            W::NAMES,
            &all_options::<W>(),
        ),
    };
    mistake(value, "expected an option", fix)
}

pub(crate) fn needs_value<'a>(
    word: &Ident,
    value: Option<&'a Expr>,
    meant: impl Words,
) -> syn::Result<&'a Expr> {
    let fix = || format!("write `{}`", meant.usage());
    value.ok_or_else(|| mistake(word, format!("`{word}` needs a value"), fix()))
}

pub(crate) fn takes_no_value(
    word: &Ident,
    value: Option<&Expr>,
    meant: impl Words,
) -> syn::Result<()> {
    value.map_or(Ok(()), |value| {
        let fix = format!("write `{}`", meant.usage());
        Err(mistake(value, format!("`{word}` takes no value"), fix))
    })
}

/// The path that the option `crate` gives, or else the usual one.
pub(crate) fn crate_path(given: Option<&Path>) -> TokenStream {
    given.map_or_else(|| quote!(::pool_core), Path::to_token_stream)
}

/// An option as it was written.
pub(crate) struct Entry<W> {
    pub option: W,
    pub word: Ident,
    value: Option<Expr>,
}

impl<W: Words> Entry<W> {
    /// Sets the flag even after a mistake, so that code which relies on it adds no errors.
    pub fn flag(&self, flag: &mut Option<Ident>) -> syn::Result<()> {
        *flag = Some(self.word.clone());
        takes_no_value(&self.word, self.value.as_ref(), self.option)
    }

    pub fn name(&self) -> syn::Result<Ident> {
        let path = self.path("name")?;
        syn::parse2(path.to_token_stream()).map_err(|_| self.needs("name", path))
    }

    pub fn module(&self) -> syn::Result<Path> {
        Path::parse_mod_style.parse2(self.path("path")?.into_token_stream())
    }

    pub fn path(&self, what: &str) -> syn::Result<Expr> {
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

    pub fn needs(&self, what: &str, at: impl ToTokens) -> syn::Error {
        mistake(
            at,
            format!("`{}` needs a {what}", self.word),
            format!("write `{}`", self.option.example()),
        )
    }
}
