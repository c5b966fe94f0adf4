//! The code for `#[reset(clear)]` and its limits. `pool_core::__private::clear` has the probes.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

use super::place::{assign, in_fields, place, probe};
use super::{bytes, header};
use crate::common::spans::{macro_ident, macro_span, user_span};
use crate::common::tokens::{local, receiver};
use crate::poolable::bounds::{Trait, where_clause};
use crate::poolable::model::{Item, Limit, ResetField, Rule};

/// The field's statements in `reset`. Errors about a missing method land on `word`.
pub(super) fn reset(field: &ResetField<'_>, word: &Ident, limit: Option<&Limit>) -> TokenStream {
    let (ty, place, clear) = (&field.ty, place(field), call(word, &place(field)));
    let park = step(field, "park_elements");
    match limit {
        None => quote!(#park #clear),
        Some(Limit::MaxBytes(max)) => {
            let reset = quote!(#park #clear);
            let limit = bytes::limit(field, max, &reset);
            quote!(#reset #limit)
        }
        Some(Limit::ShrinkTo(word, limit)) => {
            let shrink_to = method("shrink_to", word);
            quote_spanned! {macro_span(word.span())=>
                #park
                #clear
                let _: () = (&mut #place).#shrink_to(const { (#limit) });
            }
        }
        Some(Limit::MaxCapacity(limit)) => {
            let (capacity, max) = (method("capacity", word), local("max_capacity"));
            let check = probe(ty, "forbid_max_capacity", quote!());
            let reveal = step(field, "reveal_capacity");
            let buffer = probe(ty, "bytes_mut", quote!(&mut #place));
            let replace = assign(field, quote!(<#ty as __pool::LimitDefault>::value()));
            quote_spanned! {macro_span(word.span())=>
                let #max: __pool::usize = const { (#limit) };
                #check;
                #park
                #reveal
                if __pool::exceeds((&#place).#capacity(), #max) || {
                    #clear
                    #max.checked_add(1).is_some_and(|#max| #buffer.try_reclaim(#max))
                } {
                    #replace
                    #park
                    #clear
                }
            }
        }
    }
}

/// An impl that stops the build unless each field's `clear` is its own, if any has that rule.
/// `pool_core::__private::deref` explains how.
pub(super) fn check(item: &Item<'_>) -> Option<TokenStream> {
    let checks = in_fields(item, |field| match &field.rule {
        Rule::Clear { word, .. } => Some(forbid_deref(field, word)),
        _ => None,
    })?;
    let header = header(item, quote!(__pool::CheckClears));
    let (bounds, this) = (where_clause(item, Trait::Poolable), receiver());
    Some(quote! {
        #[doc(hidden)]
        #header #bounds {
            fn check<__Unused>(&mut #this) where for<'__any> &'__any (): __pool::InCheck {
                use __pool::{ClearsItself as _, StopsLookup as _};
                #checks
            }
        }
    })
}

fn forbid_deref(field: &ResetField<'_>, word: &Ident) -> TokenStream {
    let (ty, place, inner) = (&field.ty, place(field), local("inner"));
    let unique = clear_on(word, quote!(&mut *#inner));
    let shared = clear_on(word, quote!(&*#inner));
    quote_spanned! {macro_span(word.span())=>
        let #inner = __pool::Unbox::<#ty>(&mut #place).__unbox().__unbox().__unbox().__if_it_derefs();
        __pool::Lookups(#unique, #shared, #inner).__forbid_deref();
    }
}

/// The explicit `&mut` lets the type's own `clear` outrank an imported trait's `clear(&self)`.
/// The result must be `()`: a `clear` that returns an empty copy has emptied nothing.
pub(super) fn call(word: &Ident, place: &TokenStream) -> TokenStream {
    let clear = clear_on(word, quote!(&mut #place));
    quote_spanned!(macro_span(word.span())=> let _: () = #clear;)
}

fn clear_on(word: &Ident, receiver: TokenStream) -> TokenStream {
    let clear = macro_ident(&method("clear", word));
    // If it takes arguments, this keeps rustc from suggesting them inside the attribute.
    let arguments = quote!(());
    quote_spanned!(macro_span(word.span())=> (#receiver).#clear #arguments)
}

fn method(name: &str, word: &Ident) -> Ident {
    Ident::new(name, user_span(word.span()))
}

/// A statement that does nothing unless the field's type has a probe named `method`.
pub(super) fn step(field: &ResetField<'_>, method: &str) -> TokenStream {
    let place = place(field);
    let call = probe(&field.ty, method, quote!(&mut #place));
    quote!(#call;)
}
