//! A declared type, with its constructors and traits.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{build, prelude};
use crate::common::attrs::{allowed_lints, conditions, is_attr};
use crate::common::host::{Host, host};
use crate::common::precedence::enclosed;
use crate::common::spelling::as_written;
use crate::common::tokens::{contains, generated, is_word, parameter, reserve_parameters};
use crate::pool::model::{Head, Pool, Source};

pub(super) fn declare(head: &Head, pool: &Pool) -> TokenStream {
    let Head {
        attrs,
        visibility,
        name,
        ..
    } = head;
    let Pool { object, krate, .. } = pool;
    let conditions = conditions(attrs);
    let allowed = allowed_lints(attrs);
    let deprecated = attrs.iter().any(|attr| {
        contains(attr, &|token| is_word(token, "deprecated")) && !is_attr(attr.path(), "allow")
    });
    let deprecated = deprecated.then(|| quote!(#[allow(deprecated)]));
    let prelude = prelude(pool, quote!(check));
    let reserved = reserve_parameters(
        &["template", "factory", "pool", "f"],
        || quote!(#object #prelude),
    );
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
            #reserved
            #constructors
            #traits
        };
    }
}

fn constructors(head: &Head, pool: &Pool) -> TokenStream {
    let declared = generated(&head.name);
    let Pool { object, name, .. } = pool;
    let new = build(pool, &quote!(Build), &pool.name);
    let in_bound = enclosed(object);
    // An editor shows these two at each call.
    let [template, factory] = ["template", "factory"].map(|name| match host() {
        Host::Editor => Ident::new(name, Span::mixed_site()),
        _ => parameter(name),
    });
    let is_default = matches!(pool.source, Source::Default);
    // Under `for<'__>`, a bound that fails makes the function unavailable, not an error. People are
    // told of the bound in the function's docs.
    let bound = |source| {
        (host() == Host::Compiler).then(|| quote!(where for<'__> #in_bound: __pool::#source))
    };
    let default_bound = bound(quote!(DefaultSource)).filter(|_| is_default);
    let template_bound = bound(quote!(TemplateSource));
    // Rustdoc shows a constant's value if it is a bare name.
    let policy = match host() {
        Host::Rustdoc => quote!(*&__POLICY),
        _ => quote!(__POLICY),
    };
    let docs = |summary: &str, needs: Option<&str>| {
        let needs = needs.map(|name| format!(" Needs `{}` to be `{name}`.", as_written(object)));
        let docs = format!(
            " {summary}{}\n\n # Panics\n\n If the allocator refuses the storage for the prewarmed objects.",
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
            #[doc = " The declared policy."]
            pub const POLICY: __pool::Policy = #policy;

            #new_docs
            pub fn new() -> Self #default_bound {
                Self(#new)
            }

            #template_docs
            pub fn from_template(#template: #object) -> Self #template_bound {
                Self(<#object as __pool::Build>::from_template(#name, __POLICY, #template))
            }

            #fn_docs
            pub fn from_fn(
                #factory: impl ::core::ops::Fn() -> #in_bound + ::core::marker::Send + ::core::marker::Sync + 'static,
            ) -> Self {
                Self(<#object as __pool::Build>::from_fn(#name, __POLICY, #factory))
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
    let (declared, object) = (generated(&head.name), &pool.object);
    let (own, f) = (parameter("pool"), parameter("f"));
    let access = if host() == Host::Compiler {
        generic_access(&declared, pool)
    } else {
        plain_access(&declared, pool)
    };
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

/// `Deref` and `IntoIterator`, for the compiler. An associated type may not name a private type,
/// but a `pub` pool may hold one. So the impls call it `__T`, and only their bounds say what that is.
fn generic_access(declared: &Ident, pool: &Pool) -> TokenStream {
    let object = &pool.object;
    let names_object = quote!(where __pool::Pool<#object>: __pool::PoolOf<Object = __T>);
    let into_iterator = [quote!(&'__a), quote!(&'__a mut)].map(|reference| {
        let pool = quote!(<#reference __pool::Pool<__T> as ::core::iter::IntoIterator>);
        quote! {
            impl<'__a, __T: '__a> ::core::iter::IntoIterator for #reference #declared #names_object {
                type Item = #pool::Item;
                type IntoIter = #pool::IntoIter;
                #[inline]
                fn into_iter(self) -> Self::IntoIter {
                    #pool::into_iter(self)
                }
            }
        }
    });
    quote! {
        impl<__T> ::core::ops::Deref for #declared #names_object {
            type Target = __pool::Pool<__T>;
            #[inline]
            fn deref(&self) -> &Self::Target {
                __pool::PoolOf::as_pool(&self.0)
            }
        }

        impl<__T> ::core::ops::DerefMut for #declared #names_object {
            #[inline]
            fn deref_mut(&mut self) -> &mut Self::Target {
                __pool::PoolOf::as_pool_mut(&mut self.0)
            }
        }

        #(#into_iterator)*
    }
}

/// The same impls as a person would write them, for the hosts that allow a private type there.
fn plain_access(declared: &Ident, pool: &Pool) -> TokenStream {
    let Pool { object, krate, .. } = pool;
    let element = enclosed(object);
    // The type may have a `for<'a>`, which cannot shadow ours.
    let is_taken = contains(object, &|token| is_word(token, "a"));
    let lifetime = if is_taken { quote!('__a) } else { quote!('a) };
    let into_iterator = [(None, "Iter"), (Some(quote!(mut)), "IterMut")].map(|(mutable, iter)| {
        let iter = format_ident!("{iter}");
        quote! {
            impl<#lifetime> ::core::iter::IntoIterator for &#lifetime #mutable #declared {
                type Item = (#krate::PoolHandle<#object>, &#lifetime #mutable #element);
                type IntoIter = #krate::iter::#iter<#lifetime, #object>;
                fn into_iter(self) -> Self::IntoIter {
                    ::core::iter::IntoIterator::into_iter(&#mutable self.0)
                }
            }
        }
    });
    quote! {
        impl ::core::ops::Deref for #declared {
            type Target = #krate::Pool<#object>;
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl ::core::ops::DerefMut for #declared {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        #(#into_iterator)*
    }
}
