//! A validated type: all that expansion needs, and nothing that can fail.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Expr, Generics, LitStr, Member, Path, Type};

pub(super) struct Item<'a> {
    pub name: &'a Ident,
    pub generics: Generics,
    pub attrs: &'a [Attribute],
    pub options: Options,
    pub packed: bool,
    /// `None` for an enum or a union, which has been refused.
    pub fields: Option<Vec<Field<'a>>>,
}

impl<'a> Item<'a> {
    pub fn fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().flatten()
    }
}

#[derive(Default)]
pub(super) struct Options {
    pub on_spawn: Option<Expr>,
    pub on_despawn: Option<Expr>,
    pub krate: Option<Path>,
    pub default: bool,
}

impl Options {
    pub fn crate_path(&self) -> TokenStream {
        self.krate
            .as_ref()
            .map_or_else(|| quote!(::pool_core), Path::to_token_stream)
    }
}

pub(super) struct Field<'a> {
    pub member: Member,
    pub ty: Type,
    pub attrs: &'a [Attribute],
    pub rule: Rule,
}

pub(super) enum Rule {
    Keep,
    /// `#[reset]`.
    Plain,
    Value(Expr),
    Text(LitStr),
    Template,
    Clear {
        word: Ident,
        max_capacity: Option<Expr>,
    },
    Nested,
    With(Expr),
    /// Missing or wrong, and already reported.
    Refused,
}
