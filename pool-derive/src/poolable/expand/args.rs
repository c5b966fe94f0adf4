//! The struct that holds a life's arguments, and the impl of `SpawnArgs` that stores them.
//!
//! Users name the struct and its fields, so it stands outside the block that imports `__pool`, and
//! its fields keep the spans of the user's own.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Lifetime;

use super::place::{assign, binding, place, under_allowed_lints};
use super::{allowed_in_impls, header};
use crate::common::generated_struct::{self, docs, field_docs, visibility};
use crate::common::generics::{Subset, without_self};
use crate::common::precedence::enclosed;
use crate::common::spans::macro_ident;
use crate::common::tokens::{contains, is_word, local, receiver};
use crate::poolable::bounds::{Trait, argument_predicates, where_clause};
use crate::poolable::model::{Item, Required, ResetField, Rule};

/// The struct and the impl, if the type has `required` fields.
pub(super) fn declare_and_implement(item: &Item<'_>) -> Option<(TokenStream, TokenStream)> {
    let fields = item.fields();
    let fields = Vec::from_iter(fields.filter_map(|field| Some((field, field.required?))));
    if fields.is_empty() {
        return None;
    }
    let types = fields
        .iter()
        .map(|(field, _)| without_self(item.user, &field.ty));
    let default_name = || generated_struct::name(&item.user.ident, "Args");
    let args = Args {
        item,
        name: item.options.args.clone().unwrap_or_else(default_name),
        generics: Subset::named_by(item.user, types.collect()),
        lifetime: unused_lifetime(item),
        borrows: fields.iter().any(|(_, how)| *how != Required::Value),
        fields,
    };
    Some((args.declare(), args.implement()))
}

struct Args<'a> {
    item: &'a Item<'a>,
    name: Ident,
    fields: Vec<(&'a ResetField<'a>, Required)>,
    generics: Subset,
    /// The lifetime of `SpawnArgs::Args`. The struct has it only if it `borrows`.
    lifetime: Lifetime,
    borrows: bool,
}

impl Args<'_> {
    fn declare(&self) -> TokenStream {
        let (item, name, lifetime) = (self.item, &self.name, &self.lifetime);
        let (user, needed) = (item.user, argument_predicates(item));
        let mut bounds = self.generics.predicates.clone();
        bounds.extend(needed.iter().map(|bound| without_self(user, bound)));
        for &(field, how) in &self.fields {
            if how != Required::Value && !user.generics.params.is_empty() {
                let ty = without_self(user, enclosed(&field.ty));
                bounds.push(quote!(#ty: #lifetime));
            }
        }

        let owner = &user.ident;
        let summary = format!("The arguments that each life of [`{owner}`] must be given.");
        let docs = docs(user, &summary);
        let (allowed, vis) = (allowed_in_impls(item), visibility(&user.vis));
        let (own, parameters) = (self.own_lifetime(), &self.generics.parameters);
        let fields = self.fields.iter().map(|it| self.declare_field(it.0, it.1));
        quote! {
            #docs
            #allowed
            #vis struct #name<#own #(#parameters),*> where #(#bounds,)* { #(#fields,)* }
        }
    }

    fn declare_field(&self, field: &ResetField<'_>, how: Required) -> TokenStream {
        let Self { item, lifetime, .. } = self;
        let ty = without_self(item.user, &field.ty);
        let (by_ref, nested) = (Trait::ByRef.path(item), Trait::SpawnArgs.path(item));
        let ty = match how {
            Required::Value => ty,
            Required::ByRef => quote!(&#lifetime <#ty as #by_ref>::Borrowed),
            Required::Nested => quote!(<#ty as #nested>::Args<#lifetime>),
        };
        // The user's field may be private and this one public, which more lints apply to.
        let (member, vis) = (&field.member, visibility(&item.user.vis));
        let name = member.to_token_stream().to_string();
        let mut otherwise = format!("What `{name}` starts as.");
        if how == Required::ByRef {
            otherwise += " A borrow, such as `&str` for a `String` or `&[T]` for a `Vec<T>`.";
        }
        let mut attrs = field_docs(&item.user.ident, field.attrs, &otherwise);
        if name.starts_with('_') {
            attrs.extend(quote!(#[allow(clippy::pub_underscore_fields)]));
        }
        quote!(#attrs #vis #member: #ty)
    }

    fn implement(&self) -> TokenStream {
        let Self { item, lifetime, .. } = self;
        let header = header(item, quote!(__pool::SpawnArgs));
        let bounds = where_clause(item, Trait::SpawnArgs);
        let name = macro_ident(&self.name);
        let (own, arguments) = (self.own_lifetime(), &self.generics.arguments);
        let (this, args) = (receiver(), local("args"));
        let members = self.fields.iter().map(|(field, _)| &field.member);
        let values = self.fields.iter().map(|(field, _)| binding("arg", field));
        let stores = self.fields.iter().map(|&(field, how)| store(field, how));
        quote! {
            #header #bounds {
                type Args<#lifetime> = #name<#own #(#arguments),*> where Self: #lifetime;
                #[inline]
                fn set_args<#lifetime>(&mut #this, #args: Self::Args<#lifetime>) where Self: #lifetime {
                    let #name { #(#members: #values),* } = #args;
                    #(#stores)*
                }
            }
        }
    }

    fn own_lifetime(&self) -> Option<TokenStream> {
        let lifetime = &self.lifetime;
        self.borrows.then(|| quote!(#lifetime,))
    }
}

/// `'a`, or a longer name if the type uses that one, even in a `for<'a>`.
fn unused_lifetime(item: &Item<'_>) -> Lifetime {
    let (parameters, written) = (&item.user.generics, &item.user.generics.where_clause);
    let types = item.fields().map(|field| &field.ty);
    let taken = quote!(#parameters #written #(#types)*);
    let mut name = "a".to_owned();
    while contains(&taken, &|token| is_word(token, &name)) {
        name = if name == "a" {
            "args".to_owned()
        } else {
            name + "_"
        };
    }
    Lifetime::new(&format!("'{name}"), Span::call_site())
}

fn store(field: &ResetField<'_>, how: Required) -> TokenStream {
    let (ty, place, value) = (&field.ty, place(field), binding("arg", field));
    let code = match how {
        _ if matches!(field.rule, Rule::Refused) => TokenStream::new(),
        Required::Value => assign(field, value.into_token_stream()),
        Required::ByRef => quote!(<#ty as __pool::ByRef>::copy_from(&mut #place, #value);),
        Required::Nested => quote!(<#ty as __pool::SpawnArgs>::set_args(&mut #place, #value);),
    };
    under_allowed_lints(field, code)
}
