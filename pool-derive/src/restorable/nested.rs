//! How generated code names the `Restorable` of a `nested` field.
//!
//! The field's type is named in the snapshot, in each of its derives and in each method. If it is
//! not `Restorable`, each would be an error. So one constant checks it, and the others name the type
//! through that constant: `pool_core::__private::IfRestorable` explains why that silences them.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;

use super::model::{Item, RestoreField, Rule};
use crate::common::generics::Subset;
use crate::common::host::in_editor;
use crate::common::spans::{ends, macro_span};
use crate::common::tokens::{contains, is_punct};

/// The field's constant, if it has one.
pub(super) fn check(item: &Item<'_>, field: &RestoreField<'_>) -> Option<TokenStream> {
    let (name, krate) = (constant(item, field)?, &item.options.krate);
    let ty = &field.ty;
    Some(quote! {
        const #name: #krate::__private::bool = <#ty as #krate::__private::RestoreNested>::OK;
    })
}

/// `<Type as Restorable>::name`, which errors show at the field's type.
pub(super) fn path(item: &Item<'_>, field: &RestoreField<'_>, name: &str) -> TokenStream {
    let (krate, mut ty) = (&item.options.krate, field.ty.clone());
    if let Some(constant) = constant(item, field) {
        // Rustdoc would show a bare name, and other derives may not parse more than an operator.
        ty = quote!(#krate::__private::IfRestorable<#ty, { true && #constant }>);
    }
    let (start, end) = ends(&field.ty);
    let open = quote_spanned!(macro_span(start)=> <);
    let name = Ident::new(name, macro_span(end));
    quote!(#open #ty as #krate::restorable::Restorable>::#name)
}

/// Calls that `method`.
pub(super) fn call(
    item: &Item<'_>,
    field: &RestoreField<'_>,
    method: &str,
    arguments: TokenStream,
) -> TokenStream {
    let method = path(item, field, method);
    quote_spanned!(macro_span(ends(&field.ty).1)=> #method(#arguments))
}

/// A constant cannot name a parameter, and an editor cannot evaluate this one.
fn constant(item: &Item<'_>, field: &RestoreField<'_>) -> Option<Ident> {
    let (user, ty) = (item.user, field.ty.clone());
    let may_hide_one = !user.generics.params.is_empty() && contains(&ty, &|it| is_punct(it, '!'));
    let is_generic = may_hide_one || !Subset::named_by(user, ty).arguments.is_empty();
    let name = format!("__{}_{}", user.ident.unraw(), field.index);
    (field.rule == Some(Rule::Nested) && !is_generic && !in_editor())
        .then(|| Ident::new(&name, Span::call_site()))
}
