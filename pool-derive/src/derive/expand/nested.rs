//! Chooses the trait through which `#[reset(nested)]` reaches a field.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

/// `<Type as NestedRule>`, or a twin of that trait if the type looks like one that the user cannot
/// derive on. They differ only in the fixes that their errors offer.
pub(super) fn as_nested(ty: &Type) -> TokenStream {
    const STANDARD: &[&str] = &[
        "Arc", "Cell", "Cow", "Duration", "Instant", "Rc", "Result", "Weak", "bool", "char", "f32",
        "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128",
        "usize",
    ];
    let mut shape = ty;
    while let Type::Group(group) = shape {
        shape = &group.elem;
    }
    let rule = match shape {
        Type::Path(ty) => match ty
            .path
            .segments
            .last()
            .map(|last| last.ident.to_string())
            .as_deref()
        {
            Some("Option") => quote!(NestedOption),
            Some(name) if STANDARD.contains(&name) => quote!(NestedStandard),
            _ => quote!(NestedRule),
        },
        Type::Reference(_) | Type::Ptr(_) | Type::FnPtr(_) => quote!(NestedStandard),
        _ => quote!(NestedRule),
    };
    quote!(<#ty as __pool::#rule>)
}
