//! The code for `#[reset(clear)]` and its limits. `pool_core::__private::clear` has the probes.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

use super::bytes;
use super::place::{assign, place, probe};
use crate::common::spans::{macro_ident, macro_span, user_span};
use crate::common::tokens::local;
use crate::poolable::model::{Limit, ResetField};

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
            let reveal = step(field, "reveal_capacity");
            let buffer = probe(ty, "bytes_mut", quote!(&mut #place));
            let replace = assign(field, quote!(<#ty as __pool::LimitDefault>::value()));
            quote_spanned! {macro_span(word.span())=>
                let #max: __pool::usize = const { (#limit) };
                #park
                #reveal
                if __pool::exceeds((&#place).#capacity(), #max) || {
                    #clear
                    #max.checked_add(1).is_some_and(|#max| #buffer.try_reclaim(#max))
                } {
                    #replace
                }
            }
        }
    }
}

/// The explicit `&mut` lets the type's own `clear` outrank an imported trait's `clear(&self)`.
/// The result must be `()`: a `clear` that returns an empty copy has emptied nothing.
pub(super) fn call(word: &Ident, place: &TokenStream) -> TokenStream {
    let clear = macro_ident(&method("clear", word));
    // If it takes arguments, this keeps rustc from suggesting them inside the attribute.
    let arguments = quote!(());
    quote_spanned!(macro_span(word.span())=> let _: () = (&mut #place).#clear #arguments;)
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
