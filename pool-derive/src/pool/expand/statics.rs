//! The `static` and `thread_local` forms.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::{build, prelude};
use crate::common::attrs::conditions;
use crate::common::host::{Host, host};
use crate::common::spelling::as_written;
use crate::pool::model::{Form, Head, Pool};

pub(super) fn shared(head: &Head, pool: &Pool) -> TokenStream {
    let prelude = prelude(pool, quote!(check_shared));
    let unbuilt = build(pool, &quote!(BuildShared), &pool.name);
    let value = quote! {
        #prelude
        __pool::StaticPool::new(|| #unbuilt)
    };
    static_item(head, pool, quote!(require_std), quote!(StaticPool), value)
}

pub(super) fn per_thread(head: &Head, pool: &Pool) -> TokenStream {
    let Pool { object, name, .. } = pool;
    let prelude = prelude(pool, quote!(check_local));
    let given_name = quote_spanned!(Span::mixed_site()=> __name);
    let unbuilt = build(pool, &quote!(BuildLocal), &given_name);
    let value = quote! {
        #prelude
        __pool::thread_local! {
            static __SLOT: __pool::ThreadSlot<#object> = const { __pool::ThreadSlot::empty() };
        }
        __pool::ThreadLocalPool::new(&__SLOT, || __pool::pool_name(#name), |#given_name| #unbuilt)
    };
    let require_std = quote!(per_thread::require_std);
    static_item(head, pool, require_std, quote!(ThreadLocalPool), value)
}

/// A static of the type `holder`. Without `std`, the macro `require_std` makes it one error.
fn static_item(
    head: &Head,
    pool: &Pool,
    require_std: TokenStream,
    holder: TokenStream,
    value: TokenStream,
) -> TokenStream {
    let Head {
        attrs,
        visibility,
        name,
        ..
    } = head;
    let Pool { object, krate, .. } = pool;
    let conditions = conditions(attrs);
    let private = quote!(#krate::__private);
    let (ty, value) = match (host(), head.form) {
        // The holder has no page to link to. A person would write this, which derefs the same.
        (Host::Rustdoc, Form::Static) => (
            quote!(#private::LazyLock<#krate::SharedPool<#object>>),
            quote!(#private::LazyLock::new(#private::made_on_first_use)),
        ),
        // Hover shows a static's value. The user's code is in the hints.
        (Host::Editor, _) => (
            quote!(#private::#holder<#object>),
            quote!(#private::made_on_first_use()),
        ),
        _ => (quote!(#private::#holder<#object>), quote!({ #value })),
    };
    let docs = (host() != Host::Compiler).then(|| docs(head, pool));
    quote! {
        #conditions
        #private::#require_std! {
            #(#attrs)*
            #docs
            #visibility static #name: #ty = #value;
        }
    }
}

/// Lists the methods, which rustdoc does not do for a static. The compiler does not see this, so
/// `missing_docs` still asks for the user's own.
fn docs(head: &Head, pool: &Pool) -> TokenStream {
    let (object, krate) = (as_written(&pool.object), as_written(&pool.krate));
    // Only methods are linked: rustdoc warns of a path in a link to a type that the user imports.
    let link = |text: &str, item: &str| {
        // A link cannot begin with `$crate`.
        if krate.starts_with('$') {
            format!("`{text}`")
        } else {
            format!("[`{text}`]({krate}::{item})")
        }
    };
    let text = if matches!(head.form, Form::Static) {
        let method = |name| link(name, &format!("SharedPool::{name}"));
        format!(
            "A pool of `{object}` that all threads share, made on its first use. It derefs to a `SharedPool`, \
             and so has {}, {}, {}, {} and the rest of its methods.",
            method("acquire"),
            method("acquire_with"),
            method("acquire_from"),
            method("stats"),
        )
    } else {
        let method = |name, item| link(name, &format!("LocalPool::{item}"));
        format!(
            "A `LocalPool` of `{object}` for each thread, made when that thread first uses it. {}, {} and {} \
             give an `OwnedLocalPooled`, and `with(|pool| ...)` lends the `&Rc<LocalPool<{object}>>`.",
            method("acquire()", "acquire_owned"),
            method("acquire_with(configure)", "acquire_owned_with"),
            method("acquire_from(args)", "acquire_owned_from"),
        )
    };
    let text = format!(" {text}");
    quote!(#[doc = ""] #[doc = #text])
}
