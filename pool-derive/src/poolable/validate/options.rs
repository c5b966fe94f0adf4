//! The options in `#[poolable(...)]`.

use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, Ident, Meta, Token};

use crate::common::attrs::{is_attr, named};
use crate::common::errors::Errors;
use crate::common::options::{all_options, crate_path, in_attributes, module, unknown};
use crate::common::words::Words;
use crate::poolable::model::{LoadHook, Options};
use crate::poolable::words::{LoadWord, OptionWord};

pub(in crate::poolable) fn options(attrs: &[Attribute], errors: &mut Errors) -> Options {
    let is_bare = |attr: &&Attribute| matches!(attr.meta, Meta::Path(_));
    for attr in named(attrs, &["poolable"]).filter(is_bare) {
        errors.add(
            attr.path(),
            "this type already derives `Poolable`",
            "`#[poolable]` goes in place of `#[derive(Poolable)]`: remove one of them",
        );
    }
    let lists = named(attrs, &["poolable"]).filter(|attr| !is_bare(attr));
    let mut krate = None;
    let (mut options, fix) = (Options::default(), all_options::<OptionWord>());
    for entry in in_attributes(lists, &fix, unknown::<OptionWord>, errors) {
        match entry.option {
            OptionWord::OnSpawn => options.on_spawn = entry.path("path", hook, errors),
            OptionWord::OnSpawnLoaded => {
                options.on_spawn_loaded = Some(load_hook(entry.path("path", hook, errors)));
            }
            OptionWord::OnDespawn => options.on_despawn = entry.path("path", hook, errors),
            OptionWord::Default => options.default = Some(entry.word),
            OptionWord::Clone => options.clone = Some(entry.word),
            OptionWord::KeepVariant => options.keep_variant = Some(entry.word),
            OptionWord::Args => options.args = entry.path("name", Ident::parse, errors),
            OptionWord::Crate => krate = entry.path("path", module, errors),
        }
    }
    options.krate = crate_path(krate);
    options
}

/// A mistake counts as `skip`, so that a load adds no error of its own.
fn load_hook(path: Option<Expr>) -> LoadHook {
    match path {
        Some(Expr::Path(word)) if is_attr(&word.path, LoadWord::Skip.name()) => LoadHook::Skip,
        Some(path) => LoadHook::Call(Box::new(path)),
        None => LoadHook::Skip,
    }
}

/// Any path but `self`.
fn hook(input: ParseStream<'_>) -> syn::Result<Expr> {
    if input.peek(Token![self]) && !input.peek2(Token![::]) {
        return Err(input.error("not a function"));
    }
    input.parse()
}
