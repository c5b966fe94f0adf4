//! Writes the value, the type or a static. Nothing here can fail.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Meta;

use super::model::{Form, Head, Pool, Setting, Source};
use crate::common::attrs::{allowed_lints, is_attr, split_cfg_attr};
use crate::common::precedence::enclosed;
use crate::common::tokens::{contains, generated, generated_at, is_word};

pub(super) fn value(pool: &Pool) -> TokenStream {
    let prelude = prelude(pool, quote!(check));
    let pool = build(pool, &quote!(Build), &pool.name);
    quote!(#prelude #pool)
}

pub(super) fn declaration(head: &Head, pool: &Pool) -> TokenStream {
    match head.form {
        Form::Type => named_type(head, pool),
        Form::Static => shared(head, pool),
        Form::ThreadLocal => per_thread(head, pool),
    }
}

/// Imports `__pool`, defines `__POLICY`, and has the function `check` judge it.
fn prelude(pool: &Pool, check: TokenStream) -> TokenStream {
    let krate = &pool.krate;
    let setters = pool.policy.iter().map(|(option, setting)| {
        let setting = expression(setting);
        quote!(.#option(#setting))
    });
    // Only a `const` item fails `cargo check`. It is apart from `__POLICY`, whose uses would
    // each repeat the error.
    let check = pool.check_at.map(|braces| {
        let fail = quote_spanned!(generated_at(braces)=> ::core::panic!("{}", __pool::BadPolicy::as_str(&__problem)));
        let problem = quote_spanned!(Span::mixed_site()=> __problem);
        quote!(const _: () = if let __pool::Some(#problem) = __pool::#check(__POLICY) { #fail };)
    });
    quote! {
        use #krate::__private as __pool;
        const __POLICY: __pool::Policy = __pool::Policy::new() #(#setters)*;
        #check
    }
}

fn expression(setting: &Setting) -> TokenStream {
    match setting {
        Setting::Constant(value) => quote!(#value),
        Setting::Variant {
            owner,
            qualified,
            name,
            argument,
        } => {
            let variant = if *qualified {
                // Mentions the user's import of the enum, if any, which would otherwise be unused.
                let mention = quote!(use __pool::#owner; { use self::*; let _ = ::core::marker::PhantomData::<#owner>; });
                quote!(({ #mention __pool::#owner::#name }))
            } else {
                quote!(__pool::#owner::#name)
            };
            let argument = argument.iter();
            quote!(#variant #((#argument))*)
        }
    }
}

/// Calls the constructor of the trait `builder` that suits the pool's source.
fn build(pool: &Pool, builder: &TokenStream, name: &TokenStream) -> TokenStream {
    let object = &pool.object;
    let call = match &pool.source {
        Source::Default => quote!(from_default(#name, __POLICY)),
        Source::Template(template) => quote!(from_template(#name, __POLICY, #template)),
        Source::Factory(factory) => quote!(from_fn(#name, __POLICY, #factory)),
        Source::Unknown => quote!(from_fn(#name, __POLICY, __pool::already_reported)),
    };
    quote!(<#object as __pool::#builder>::#call)
}

fn shared(head: &Head, pool: &Pool) -> TokenStream {
    let prelude = prelude(pool, quote!(check_shared));
    let unbuilt = build(pool, &quote!(BuildShared), &pool.name);
    let value = quote! {
        #prelude
        __pool::StaticPool::new(|| #unbuilt)
    };
    static_item(head, pool, quote!(require_std), quote!(StaticPool), value)
}

fn per_thread(head: &Head, pool: &Pool) -> TokenStream {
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
    let conditions = attrs.iter().filter_map(|attr| condition(&attr.meta));
    quote! {
        #(#[#conditions])*
        #krate::__private::#require_std! {
            #(#attrs)*
            #visibility static #name: #krate::__private::#holder<#object> = { #value };
        }
    }
}

fn named_type(head: &Head, pool: &Pool) -> TokenStream {
    let Head {
        attrs,
        visibility,
        name,
        ..
    } = head;
    let Pool { object, krate, .. } = pool;
    let conditions = attrs.iter().filter_map(|attr| condition(&attr.meta));
    let allowed = allowed_lints(attrs);
    let deprecated = attrs.iter().any(|attr| {
        contains(attr, &|token| is_word(token, "deprecated")) && !is_attr(attr.path(), "allow")
    });
    let deprecated = deprecated.then(|| quote!(#[allow(deprecated)]));
    let prelude = prelude(pool, quote!(check));
    let constructors = constructors(head, pool);
    let traits = traits(head, pool);
    quote! {
        #(#attrs)*
        #visibility struct #name(#krate::Pool<#object>);

        #(#[#conditions])*
        #allowed
        #deprecated
        const _: () = {
            #prelude
            #constructors
            #traits
        };
    }
}

/// The part of an attribute that decides whether the item exists.
fn condition(meta: &Meta) -> Option<TokenStream> {
    if is_attr(meta.path(), "cfg") {
        return Some(quote!(#meta));
    }
    let (outer, attrs) = split_cfg_attr(meta)?;
    let inner = Vec::from_iter(attrs.iter().filter_map(condition));
    (!inner.is_empty()).then(|| quote!(cfg_attr(#outer, #(#inner),*)))
}

fn constructors(head: &Head, pool: &Pool) -> TokenStream {
    let declared = generated(&head.name);
    let Pool { object, name, .. } = pool;
    let new = build(pool, &quote!(Build), &pool.name);
    let in_bound = enclosed(object);
    // Under `for<'__>`, a bound that fails makes the function unavailable, not an error.
    let has_source = matches!(pool.source, Source::Default)
        .then(|| quote!(where for<'__> #in_bound: __pool::DefaultSource));
    let docs = |summary: &str| {
        let docs = format!(
            " {summary}\n\n # Panics\n\n If the allocator refuses the storage for the prewarmed objects."
        );
        quote!(#[doc = #docs] #[must_use] #[track_caller])
    };
    let new_docs = docs("Makes the pool as declared, and prewarms it.");
    let template_docs = docs("Makes the pool from clones of `template`, and prewarms it.");
    let fn_docs = docs("Makes the pool from the results of `factory`, and prewarms it.");
    quote_spanned! {Span::mixed_site()=>
        impl #declared {
            #[doc = " The declared policy."]
            pub const POLICY: __pool::Policy = __POLICY;

            #new_docs
            pub fn new() -> Self #has_source {
                Self(#new)
            }

            #template_docs
            pub fn from_template(__template: #object) -> Self
            where
                for<'__> #in_bound: __pool::TemplateSource,
            {
                Self(<#object as __pool::Build>::from_template(#name, __POLICY, __template))
            }

            #fn_docs
            pub fn from_fn(
                __factory: impl ::core::ops::Fn() -> #in_bound + ::core::marker::Send + ::core::marker::Sync + 'static,
            ) -> Self {
                Self(<#object as __pool::Build>::from_fn(#name, __POLICY, __factory))
            }
        }

        impl ::core::default::Default for #declared #has_source {
            #[track_caller]
            fn default() -> Self {
                Self::new()
            }
        }
    }
}

fn traits(head: &Head, pool: &Pool) -> TokenStream {
    let (declared, object) = (generated(&head.name), &pool.object);
    // An associated type may not name a private type, but a `pub` pool may hold one. So the impls
    // call it `__T`, and only their bounds say what that is.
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

        impl ::core::convert::From<#declared> for __pool::Pool<#object> {
            fn from(__declared: #declared) -> Self {
                __declared.0
            }
        }

        impl ::core::fmt::Debug for #declared {
            fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.0, __f)
            }
        }
    }
}
