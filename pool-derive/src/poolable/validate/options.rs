//! The options in `#[poolable(...)]`.

use quote::ToTokens;
use syn::{Attribute, Expr, Meta};

use crate::common::attrs::named;
use crate::common::errors::Errors;
use crate::common::host::in_editor;
use crate::common::options::{self, Entry, all_options};
use crate::poolable::model::Options;
use crate::poolable::self_value;
use crate::poolable::words::OptionWord;

pub(in crate::poolable) fn options(attrs: &[Attribute], errors: &mut Errors) -> Options {
    let mut options = Options::default();
    let mut seen = Vec::new();
    for attr in named(attrs, &["poolable"]) {
        match &attr.meta {
            // In an editor, a bare `#[poolable]` leaves an empty list, where options complete.
            Meta::List(list) if !list.tokens.is_empty() || in_editor() => {
                options::read(list, &mut seen, errors, |entry| set(&mut options, &entry));
            }
            Meta::Path(path) => errors.add(
                path,
                "this type already derives `Poolable`",
                "`#[poolable]` goes in place of `#[derive(Poolable)]`: remove one of them",
            ),
            meta => errors.add(
                meta,
                "expected options in parentheses, as in `#[poolable(default)]`",
                all_options::<OptionWord>(),
            ),
        }
    }
    options
}

fn set(options: &mut Options, entry: &Entry<OptionWord>) -> syn::Result<()> {
    match entry.option {
        OptionWord::OnSpawn => options.on_spawn = Some(hook(entry)?),
        OptionWord::OnDespawn => options.on_despawn = Some(hook(entry)?),
        OptionWord::Default => entry.flag(&mut options.default)?,
        OptionWord::Clone => entry.flag(&mut options.clone)?,
        OptionWord::KeepVariant => entry.flag(&mut options.keep_variant)?,
        OptionWord::Args => options.args = Some(entry.name()?),
        OptionWord::Crate => options.krate = Some(entry.module()?),
    }
    Ok(())
}

fn hook(entry: &Entry<OptionWord>) -> syn::Result<Expr> {
    let path = entry.path("path")?;
    match self_value::find(path.to_token_stream()) {
        Some(_) => Err(entry.needs("path", path)),
        None => Ok(path),
    }
}
