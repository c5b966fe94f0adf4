//! Where the user's code gets parentheses.

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::quote;

/// Whether `fragment` is put in parentheses where `setting` has a `$`.
fn is_parenthesised(fragment: &str, setting: &str) -> bool {
    let tokens = |text: &str| text.parse::<TokenStream>().unwrap();
    let (before, after) = setting.split_once('$').unwrap();
    let (before, inside, after) = (tokens(before), tokens(fragment), tokens(after));
    let group = Group::new(Delimiter::None, inside.clone());
    let output = pool_expansions::pool(quote!(<T> { name: m!(#before #group #after) }));
    let has = |call: TokenStream| output.to_string().contains(&call.to_string());
    let wrapped = has(quote!(m!(#before (#inside) #after)));
    assert_ne!(wrapped, has(quote!(m!(#before #group #after))));
    wrapped
}

#[test]
fn where_a_neighbour_could_take_part_of_it() {
    for (fragment, setting) in [
        ("1 + 2", "$ * 2"),
        ("1 + 2", "2 * $"),
        ("1 + 2", "a, $ * 2"),
        ("-1", "$.abs()"),
        ("!1", "$ + 1"),
        ("dyn A + B", "&$"),
    ] {
        assert!(
            is_parenthesised(fragment, setting),
            "{fragment} in {setting}"
        );
    }
}

#[test]
fn nowhere_else() {
    for (fragment, setting) in [
        ("1 + 2", "$"),
        ("1 + 2", "a, $; b"),
        ("f(1)", "$ * 2"),
        ("-1", "$..=0"),
        ("-1", "$ * 2"),
        ("dyn A", "&$"),
    ] {
        assert!(
            !is_parenthesised(fragment, setting),
            "{fragment} in {setting}"
        );
    }
}

#[test]
fn a_type_of_any_shape_can_stand_in_a_bound() {
    for ty in [
        "dyn A<T> + B",
        "A<T> +",
        "&dyn A<T>",
        "<T>::A",
        "for<'a> fn(T) -> u8",
    ] {
        let bare: TokenStream = ty.parse().unwrap();
        let fragment = Group::new(Delimiter::None, bare.clone());
        for ty in [bare, quote!(#fragment)] {
            let declared = pool_expansions::pool(quote!(P<#ty>;));
            let derived = pool_expansions::derive(quote!(struct S<T>(#[reset] #ty);));
            let output = quote!(#declared #derived).to_string();
            let parsed = syn::parse_file(&output);
            assert!(
                parsed.is_ok() && !output.contains("compile_error"),
                "{output}"
            );
        }
    }
}
