//! A declared type, with its constructors and traits.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Lifetime;

use super::{blueprint, build, prelude};
use crate::common::attrs::{allowed_lints, conditions};
use crate::common::precedence::enclosed;
use crate::common::spans::macro_ident;
use crate::common::spelling::as_written;
use crate::common::tokens::{contains, is_word, local, unused_name};
use crate::pool::model::{Head, Pool, Source};

pub(super) fn declare(head: &Head, pool: &Pool) -> TokenStream {
    let (attrs, visibility, name) = (&head.attrs, &head.visibility, &head.name);
    let Pool { object, krate, .. } = pool;
    let conditions = conditions(attrs);
    let allowed = allowed_lints(attrs);
    let deprecates = |attr| contains(attr, &|token| is_word(token, "deprecated"));
    let deprecated = attrs
        .iter()
        .any(deprecates)
        .then(|| quote!(#[allow(deprecated)]));
    let prelude = prelude(pool, quote!(None));
    let constructors = constructors(head, pool);
    let traits = traits(head, pool);
    quote! {
        #(#attrs)*
        #visibility struct #name(#krate::Pool<#object>);

        #conditions
        #allowed
        #deprecated
        const _: () = {
            #prelude
            #constructors
            #traits
        };
    }
}

fn constructors(head: &Head, pool: &Pool) -> TokenStream {
    let declared = macro_ident(&head.name);
    let object = &pool.object;
    let in_bound = enclosed(object);
    let (template, factory) = (local("template"), local("factory"));
    let [new, from_template, from_fn] = [
        blueprint(pool, &quote!(from_fn)),
        quote!(<#object as __pool::Build>::from_template(#template)),
        quote!(<#object as __pool::Build>::from_fn(#factory)),
    ]
    .map(|blueprint| build(pool, &blueprint));
    let is_default = matches!(pool.source, Source::Default);
    // Under `for<'a>`, a bound that fails makes the function unavailable, not an error.
    let any = lifetime(pool);
    let bound = |source| quote!(where for<#any> #in_bound: __pool::#source);
    let default_bound = is_default.then(|| bound(quote!(DefaultSource)));
    let template_bound = bound(quote!(TemplateSource));
    let docs = |summary: &str, needs: Option<&str>| {
        let needs = needs.map(|name| format!(" Needs `{}` to be `{name}`.", as_written(object)));
        let docs = format!(
            " {summary}{}\n\n # Panics\n\n If the allocator refuses the storage, or the rules would lose a starting value.",
            needs.unwrap_or_default()
        );
        quote!(#[doc = #docs] #[must_use] #[track_caller])
    };
    let new_docs = docs(
        "Makes the pool as declared, and prewarms it.",
        is_default.then_some("Default"),
    );
    let template_docs = docs(
        "Makes the pool from clones of `template`, and prewarms it.",
        Some("Clone"),
    );
    let fn_docs = docs(
        "Makes the pool from the results of `factory`, and prewarms it.",
        None,
    );
    quote_spanned! {Span::mixed_site()=>
        impl #declared {
            // Rustdoc would show the value if it were a bare name.
            #[doc = " The declared policy."]
            pub const POLICY: __pool::Policy = const { __POLICY };

            #new_docs
            pub fn new() -> Self #default_bound {
                Self(#new)
            }

            #template_docs
            pub fn from_template(#template: #object) -> Self #template_bound {
                Self(#from_template)
            }

            #fn_docs
            pub fn from_fn(
                #factory: impl ::core::ops::Fn() -> #in_bound + ::core::marker::Send + ::core::marker::Sync + 'static,
            ) -> Self {
                Self(#from_fn)
            }
        }

        impl ::core::default::Default for #declared #default_bound {
            #[doc = " The same as `new`, and available when that is."]
            #[track_caller]
            fn default() -> Self {
                Self::new()
            }
        }
    }
}

fn traits(head: &Head, pool: &Pool) -> TokenStream {
    let (declared, object) = (macro_ident(&head.name), &pool.object);
    let (own, f) = (local("pool"), local("f"));
    let access = access(&declared, pool);
    quote! {
        #access

        impl ::core::convert::From<#declared> for __pool::Pool<#object> {
            fn from(#own: #declared) -> Self {
                #own.0
            }
        }

        impl ::core::fmt::Debug for #declared {
            fn fmt(&self, #f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.0, #f)
            }
        }
    }
}

/// `Deref`, `IntoIterator` and `Restorable`. An associated type may not name a private type, but a
/// `pub` pool may hold one. So the impls call it `T`, and only their bounds say what that is.
fn access(declared: &Ident, pool: &Pool) -> TokenStream {
    let object = &pool.object;
    let (a, t) = (lifetime(pool), unused_name("T", &quote!(#declared #object)));
    let names_object = quote!(where __pool::Pool<#object>: __pool::PoolOf<Object = #t>);
    let forms = [(None, quote!(Iter)), (Some(quote!(mut)), quote!(IterMut))];
    let into_iterator = forms.map(|(mutable, iter)| {
        quote! {
            impl<#a, #t: #a> ::core::iter::IntoIterator for &#a #mutable #declared #names_object {
                type Item = (__pool::PoolHandle<#t>, &#a #mutable #t);
                type IntoIter = __pool::iter::#iter<#a, #t>;
                #[inline]
                fn into_iter(self) -> Self::IntoIter {
                    <&#mutable __pool::Pool<#t> as ::core::iter::IntoIterator>::into_iter(self)
                }
            }
        }
    });
    let restorable = restorable(declared, &t, &names_object);
    quote! {
        impl<#t> ::core::ops::Deref for #declared #names_object {
            type Target = __pool::Pool<#t>;
            #[inline]
            fn deref(&self) -> &Self::Target {
                __pool::PoolOf::as_pool(&self.0)
            }
        }

        impl<#t> ::core::ops::DerefMut for #declared #names_object {
            #[inline]
            fn deref_mut(&mut self) -> &mut Self::Target {
                __pool::PoolOf::as_pool_mut(&mut self.0)
            }
        }

        #(#into_iterator)*
        #restorable
    }
}

fn restorable(declared: &Ident, t: &Ident, names_object: &TokenStream) -> TokenStream {
    let saved = local("snapshot");
    let pool = quote!(<__pool::Pool<#t> as __pool::Restorable>);
    let restores = ["prepare_restore", "restore", "restore_with_hooks"].map(|name| {
        let name = Ident::new(name, Span::call_site());
        quote! {
            #[inline]
            fn #name(&mut self, #saved: &Self::Snapshot) -> __pool::Result<(), __pool::Error> {
                #pool::#name(self, #saved)
            }
        }
    });
    quote! {
        impl<#t: __pool::Poolable + ::core::clone::Clone> __pool::Restorable for #declared #names_object {
            type Snapshot = __pool::Snapshot<#t>;
            #[inline]
            fn snapshot(&self) -> Self::Snapshot {
                #pool::snapshot(self)
            }
            #[inline]
            fn snapshot_into(&self, #saved: &mut Self::Snapshot) {
                #pool::snapshot_into(self, #saved);
            }
            #(#restores)*
        }
    }
}

/// The object's type may have a `for<'a>`, which cannot shadow ours.
fn lifetime(pool: &Pool) -> Lifetime {
    Lifetime {
        apostrophe: Span::call_site(),
        ident: unused_name("a", &pool.object.to_token_stream()),
    }
}
