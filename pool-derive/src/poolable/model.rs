//! A validated type: all that expansion needs, and nothing that can fail.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{Attribute, DeriveInput, Expr, LitStr, Member, Type};

pub(super) struct Item<'a> {
    pub user: &'a DeriveInput,
    pub options: Options,
    pub body: Body<'a>,
}

impl<'a> Item<'a> {
    /// Every field, of every variant.
    pub fn fields(&self) -> impl Iterator<Item = &ResetField<'a>> {
        let (fields, variants) = match &self.body {
            Body::Struct(body) => (&body.fields[..], &[][..]),
            Body::Enum(body) => (&[][..], &body.variants[..]),
            Body::Refused => (&[][..], &[][..]),
        };
        let in_variants = variants.iter().flat_map(|variant| &variant.fields);
        fields.iter().chain(in_variants)
    }

    pub fn is_packed(&self) -> bool {
        matches!(self.body, Body::Struct(Struct { packed: true, .. }))
    }

    /// The variant marked `#[reset]`, which a reset may have to build.
    pub fn start_variant(&self) -> Option<&Variant<'a>> {
        match &self.body {
            Body::Enum(body) => body.start.map(|index| &body.variants[index]),
            Body::Struct(_) | Body::Refused => None,
        }
    }
}

pub(super) enum Body<'a> {
    Struct(Struct<'a>),
    Enum(Enum<'a>),
    /// A union, or an enum that does not say how its lives start. Already reported.
    Refused,
}

pub(super) struct Struct<'a> {
    pub fields: Vec<ResetField<'a>>,
    pub packed: bool,
}

pub(super) struct Enum<'a> {
    pub variants: Vec<Variant<'a>>,
    /// The index of the variant that every life starts in, or `None` under `keep_variant`.
    pub start: Option<usize>,
}

pub(super) struct Variant<'a> {
    pub name: &'a Ident,
    pub fields: Vec<ResetField<'a>>,
}

/// A flag is the word that set it, so that an error can point there.
#[derive(Default)]
pub(super) struct Options {
    pub on_spawn: Option<Expr>,
    pub on_spawn_loaded: Option<LoadHook>,
    pub on_despawn: Option<Expr>,
    pub krate: TokenStream,
    pub args: Option<Ident>,
    pub default: Option<Ident>,
    pub clone: Option<Ident>,
    pub keep_variant: Option<Ident>,
}

pub(super) enum LoadHook {
    Call(Box<Expr>),
    Skip,
}

pub(super) struct ResetField<'a> {
    /// The variant that it is in, if it is an enum's.
    pub variant: Option<&'a Ident>,
    /// Its position in the struct or variant.
    pub index: usize,
    pub member: Member,
    pub ty: Type,
    pub attrs: &'a [Attribute],
    /// `#[allow]`s for the lints that it or its variant turns off.
    pub allowed: TokenStream,
    /// What a reset does to it. For a `required` field, that is how it is parked.
    pub rule: Rule,
    pub required: Option<Required>,
    /// Set if serde never reads it.
    pub skipped: Option<Skipped>,
}

impl ResetField<'_> {
    /// `health`, or `Archer.arrows`.
    pub fn name(&self) -> String {
        let name = self.member.to_token_stream();
        match self.variant {
            Some(variant) => format!("{variant}.{name}"),
            None => name.to_string(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Skipped {
    /// Whether serde fills it from the user's `default = "path"`.
    pub has_own_default: bool,
}

/// Match on it without a wildcard, so that a new rule does not compile while it is half handled.
pub(super) enum Rule {
    Keep,
    /// `#[reset]`.
    Plain,
    Value(Expr),
    /// A value that calls something, and so is computed again as each life begins.
    Computed(Expr),
    Text(LitStr),
    Template,
    Clear {
        word: Ident,
        limit: Option<Limit>,
    },
    Nested {
        max_bytes: Option<Expr>,
    },
    With(Expr),
    /// The field goes with its variant, which is not the one that lives start in.
    Dropped,
    /// Missing or wrong, and already reported.
    Refused,
}

/// How much memory a cleared field may keep.
pub(super) enum Limit {
    MaxCapacity(Expr),
    MaxBytes(Expr),
    ShrinkTo(Ident, Expr),
}

/// What each spawn gives for a `required` field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Required {
    Value,
    ByRef,
    Nested,
}
