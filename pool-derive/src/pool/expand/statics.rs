//! The `static` and `thread_local` forms.

use proc_macro2::TokenStream;
use quote::quote;

use super::{blueprint, prelude};
use crate::common::attrs::conditions;
use crate::common::host::in_editor;
use crate::pool::model::{Head, Pool};

pub(super) fn shared(head: &Head, pool: &Pool) -> TokenStream {
    let prelude = prelude(pool, quote!(Some("SharedPool")));
    let (name, blueprint) = (lazy_name(pool), blueprint(pool, &quote!(from_fn)));
    let value = quote! {
        #prelude
        __pool::static_pool(__POLICY, #name, || #blueprint)
    };
    static_item(head, pool, quote!(StaticPool), value)
}

pub(super) fn per_thread(head: &Head, pool: &Pool) -> TokenStream {
    let (object, name) = (&pool.object, lazy_name(pool));
    let prelude = prelude(pool, quote!(Some("LocalPool")));
    let blueprint = blueprint(pool, &quote!(from_local_fn));
    let value = quote! {
        #prelude
        __pool::thread_local! {
            static __SLOT: __pool::ThreadSlot<#object> = const { __pool::ThreadSlot::new() };
        }
        __pool::thread_local_pool(&__SLOT, __POLICY, #name, || #blueprint)
    };
    static_item(head, pool, quote!(ThreadLocalPool), value)
}

/// A closure that makes the name when the pool is first used.
fn lazy_name(Pool { name, .. }: &Pool) -> TokenStream {
    quote!(|| ::core::convert::From::from(__pool::name(#name)))
}

/// A static of the type `holder`. Without `std`, `require_std!` makes it one error.
fn static_item(head: &Head, pool: &Pool, holder: TokenStream, value: TokenStream) -> TokenStream {
    let (attrs, visibility, name) = (&head.attrs, &head.visibility, &head.name);
    let Pool { object, krate, .. } = pool;
    let conditions = conditions(attrs);
    // Hover shows a static's value. The user's code is in the hints.
    let value = if in_editor() {
        quote!(#krate::__private::made_on_first_use())
    } else {
        quote!({ #value })
    };
    quote! {
        #conditions
        #krate::__private::require_std! {
            #(#attrs)*
            #visibility static #name: #krate::__private::#holder<#object> = #value;
        }
    }
}
