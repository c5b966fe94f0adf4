//! How generated code reaches a field: as `self.field` in a struct, and by a binding in an enum.
//!
//! Every local here has the macro's hygiene, which hides it from the user's expressions.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Index, Member, Type};

use crate::common::fields::unlocated;
use crate::common::spans::{ends, macro_ident, macro_span, user_span};
use crate::common::tokens::{local, receiver};
use crate::poolable::model::{Body, Item, ResetField, Variant};

pub(super) fn member(field: &ResetField<'_>) -> Member {
    match &field.member {
        Member::Named(name) => Member::Named(macro_ident(name)),
        Member::Unnamed(index) => Member::Unnamed(Index {
            index: index.index,
            span: span(field),
        }),
    }
}

/// The macro's span, which errors show at the field's declaration.
pub(super) fn span(field: &ResetField<'_>) -> Span {
    macro_span(match &field.member {
        Member::Named(name) => name.span(),
        Member::Unnamed(_) => ends(&field.ty).0,
    })
}

/// The field of `self`. An enum's is only in scope under [`own_pattern`].
pub(super) fn place(field: &ResetField<'_>) -> TokenStream {
    let (member, binding) = (member(field), binding("field", field));
    match field.variant {
        Some(_) => quote_spanned!(span(field)=> *#binding),
        None => quote_spanned!(span(field)=> self.#member),
    }
}

/// The same in a function that takes `this` in place of `self`.
pub(super) fn place_in_this(field: &ResetField<'_>) -> TokenStream {
    if field.variant.is_some() {
        return place(field);
    }
    let (this, member) = (local("this"), member(field));
    quote!(#this.#member)
}

pub(super) fn binding(prefix: &str, field: &ResetField<'_>) -> Ident {
    format_ident!("__{prefix}{}", field.index, span = span(field))
}

/// `Self`, or `Self::Variant`.
pub(super) fn path(variant: Option<&Ident>) -> TokenStream {
    let variant = variant.map(macro_ident).into_iter();
    quote!(Self #(::#variant)*)
}

/// Binds every field of `variant` in `mode`, under the names that [`binding`] gives for `prefix`.
///
/// It has no `..`, so it fails if an attribute macro below the derive adds a field.
pub(super) fn pattern(variant: &Variant<'_>, mode: &TokenStream, prefix: &str) -> TokenStream {
    let path = path(Some(variant.name));
    let members = variant
        .fields
        .iter()
        .map(|field| unlocated(field.member.clone()));
    let bindings = variant.fields.iter().map(|field| binding(prefix, field));
    quote!(#path { #(#members: #mode #bindings),* })
}

/// The pattern for `*self` that brings each field's [`place`] into scope.
pub(super) fn own_pattern(variant: &Variant<'_>) -> TokenStream {
    pattern(variant, &quote!(ref mut), "field")
}

/// The pattern for a reference to `variant` that binds only these `fields`, to references.
fn partial_pattern(variant: &Variant<'_>, fields: &[&ResetField<'_>]) -> TokenStream {
    let path = path(Some(variant.name));
    let members = fields.iter().map(|field| unlocated(field.member.clone()));
    let bindings = fields.iter().map(|field| binding("field", field));
    quote!(#path { #(#members: #bindings,)* .. })
}

/// The fields that some code reads, and the code.
pub(super) type Reading<'a> = (Vec<&'a ResetField<'a>>, TokenStream);

/// Runs what `read` writes for the fields that `this` has at the time, or `otherwise` in a variant
/// for which it writes nothing. `None` if it writes nothing at all.
pub(super) fn read_this<'a>(
    item: &'a Item<'a>,
    read: impl Fn(&'a [ResetField<'a>]) -> Option<Reading<'a>>,
    otherwise: TokenStream,
) -> Option<TokenStream> {
    match &item.body {
        Body::Struct(body) => Some(read(&body.fields)?.1),
        Body::Enum(body) => {
            let this = local("this");
            let arms = Vec::from_iter(body.variants.iter().filter_map(|variant| {
                let (fields, code) = read(&variant.fields)?;
                let pattern = partial_pattern(variant, &fields);
                Some(quote!(#pattern => { #code }))
            }));
            (!arms.is_empty()).then(|| quote!(match #this { #(#arms)* _ => #otherwise }))
        }
        Body::Refused => None,
    }
}

/// Runs the `statements` of each field that `self` has at the time.
pub(super) fn for_each_field(
    item: &Item<'_>,
    statements: impl Fn(&ResetField<'_>) -> TokenStream,
) -> TokenStream {
    match &item.body {
        Body::Struct(body) => body.fields.iter().map(statements).collect(),
        Body::Enum(body) => {
            let this = receiver();
            let arms = body.variants.iter().map(|variant| {
                let (pattern, code) =
                    (own_pattern(variant), variant.fields.iter().map(&statements));
                quote!(#pattern => { #(#code)* })
            });
            quote!(match *#this { #(#arms)* })
        }
        Body::Refused => TokenStream::new(),
    }
}

/// Runs the `statement` of each field, or is `None` if no field has one.
pub(super) fn in_fields(
    item: &Item<'_>,
    statement: impl Fn(&ResetField<'_>) -> Option<TokenStream>,
) -> Option<TokenStream> {
    item.fields().find_map(&statement)?;
    Some(for_each_field(item, |field| {
        under_allowed_lints(field, statement(field).unwrap_or_default())
    }))
}

/// A struct or a variant, with each field set to its `value`.
pub(super) fn construct<'a>(
    variant: Option<&Ident>,
    fields: &[ResetField<'a>],
    value: impl Fn(&ResetField<'a>) -> TokenStream,
) -> TokenStream {
    let path = path(variant);
    let fields = fields.iter().map(|field| {
        let (allowed, member, value) = (&field.allowed, member(field), value(field));
        quote!(#allowed #member: #value)
    });
    quote!(#path { #(#fields,)* })
}

/// Calls the `method` that suits the type. See `Probe` in `pool_core::__private`.
pub(super) fn probe(ty: &Type, method: &str, arguments: TokenStream) -> TokenStream {
    let span = user_span(ends(ty).0);
    let method = Ident::new(method, span);
    quote_spanned!(span=> __pool::Probe::<#ty>::#method(#arguments))
}

pub(super) fn assign(field: &ResetField<'_>, value: TokenStream) -> TokenStream {
    let place = place(field);
    quote_spanned!(span(field)=> #place = #value;)
}

/// Statements about `field`, with the lints off that the user has turned off for it.
pub(super) fn under_allowed_lints(field: &ResetField<'_>, code: TokenStream) -> TokenStream {
    let allowed = &field.allowed;
    if allowed.is_empty() || code.is_empty() {
        code
    } else {
        quote!(#allowed { #code })
    }
}
