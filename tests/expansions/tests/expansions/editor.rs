//! What the macros do in an editor, without one. `tests/editor` has the real thing.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;

/// Each way to leave out a run of tokens, at the end of a group or one at a time.
fn unfinished(tokens: TokenStream) -> Vec<TokenStream> {
    let tokens = Vec::from_iter(tokens);
    let mut all = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        all.extend([quote!(#(#before)*), quote!(#(#before)* #(#after)*)]);
        if let TokenTree::Group(group) = token {
            for inside in unfinished(group.stream()) {
                let group = Group::new(group.delimiter(), inside);
                all.push(quote!(#(#before)* #group #(#after)*));
            }
        }
    }
    all
}

#[test]
fn a_type_keeps_its_impl_whatever_is_missing_from_its_fields() {
    let fields = quote! {
        #[reset(required, by_ref)] pub(crate) a: HashMap<u8, Vec<u8>>,
        #[reset = -1] b: i8,
        #[cfg_attr(all(), reset(with = |a, b| f::<A, B>(a)))] c: &'static str,
        #[reset(clear, max_capacity = 2 * N)] d: fn() -> u8,
    };
    for fields in unfinished(fields) {
        for item in [
            quote!(struct S<T> { #fields }),
            quote!(enum S { #[reset] A { #fields } }),
        ] {
            let derived = pool_expansions::in_editor(|| pool_expansions::derive(item.clone()));
            assert!(derived.to_string().contains("Poolable for S"), "{item}");
            let passed_on =
                pool_expansions::in_editor(|| pool_expansions::poolable(quote!(), item.clone()));
            assert!(passed_on.to_string().contains(":: Poolable)]"), "{item}");
        }
    }
}

#[test]
fn a_world_keeps_its_impl_whatever_is_missing_from_its_fields() {
    let fields = quote! {
        #[restore(nested)] pub(crate) a: Vec<Pool<T>>,
        #[restore(clone, attr(serde(default = "f")))] b: fn() -> u8,
    };
    for fields in unfinished(fields) {
        let item = quote!(struct S<T> { #fields });
        let derived = pool_expansions::in_editor(|| pool_expansions::restorable(item.clone()));
        assert!(derived.to_string().contains("Restorable for S"), "{item}");
    }
}

#[test]
fn a_pool_is_declared_whatever_is_missing_from_the_one_after_it() {
    let other = quote! {
        #[doc = ""] pub(crate) thread_local B<Vec<&'static dyn Fn() -> u8>> { growth: Step(1), crate: a::b };
    };
    for other in unfinished(other) {
        let output = pool_expansions::in_editor(|| pool_expansions::pool(quote!(A<T>; #other)));
        assert!(output.to_string().contains("struct A ("), "{other}");
    }
}

#[test]
fn the_compiler_gets_no_hints() {
    let outputs = || {
        let derived = pool_expansions::derive(quote!(
            struct S(#[reset(clear)] String);
        ));
        [derived, pool_expansions::pool(quote!(<S> { max: 1 }))]
    };
    let has_hints = |output: TokenStream| output.to_string().contains("non_upper_case_globals");
    assert_eq!(outputs().map(has_hints), [false; 2]);
    assert_eq!(
        pool_expansions::in_editor(outputs).map(has_hints),
        [true; 2]
    );
}
