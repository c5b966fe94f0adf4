//! A validated struct: all that expansion needs, and nothing that can fail.

use proc_macro2::{Ident, TokenStream};
use syn::{Attribute, DeriveInput, Meta, Path, Visibility};

pub(super) struct Item<'a> {
    pub user: &'a DeriveInput,
    pub options: Options,
    pub packed: bool,
    pub has_mistake: bool,
    /// `None` for anything but a struct with named fields. Already reported.
    pub fields: Option<Vec<RestoreField<'a>>>,
}

impl<'a> Item<'a> {
    /// The fields that the snapshot has, each with its rule.
    pub fn saved(&self) -> impl Iterator<Item = (&RestoreField<'a>, Rule)> {
        let fields = self.fields.iter().flatten();
        fields.filter_map(|field| Some((field, field.rule?)))
    }
}

#[derive(Default)]
pub(super) struct Options {
    pub derives: Vec<Path>,
    pub attrs: Vec<Meta>,
    pub snapshot: Option<Ident>,
    pub krate: TokenStream,
}

pub(super) struct RestoreField<'a> {
    pub index: usize,
    pub name: &'a Ident,
    pub vis: &'a Visibility,
    /// With no `Self`, so that it means the same in the snapshot.
    pub ty: TokenStream,
    pub attrs: &'a [Attribute],
    /// `None` if it is skipped, or if its mistake is already reported.
    pub rule: Option<Rule>,
    pub snapshot_attrs: Vec<Meta>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule {
    Nested,
    Clone,
}
