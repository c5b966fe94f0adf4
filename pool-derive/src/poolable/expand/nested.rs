//! Chooses the trait through which `#[reset(nested)]` reaches a field.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

use super::spelt::{is_standard, name};

/// `<Type as NestedRule>`, or a twin of that trait if the type looks like one that the user cannot
/// derive on. They differ only in the fixes that their errors offer.
pub(super) fn as_nested(ty: &Type) -> TokenStream {
    let rule = match name(ty).as_deref() {
        Some("Option") => quote!(NestedOption),
        _ if is_standard(ty) => quote!(NestedStandard),
        _ => quote!(NestedRule),
    };
    quote!(<#ty as __pool::#rule>)
}
