//! Hints for `#[poolable(...)]`, `#[reset(...)]` and `#[keep]`. `common::hints` explains them.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Field, Meta, Type};

use crate::common::attrs::is_attr;
use crate::common::hints::{self, Entry, Word, entries, others, unused};
use crate::common::tokens::{flatten, is_punct, is_word};
use crate::derive::crate_path;
use crate::derive::words::{AttributeWord, Modifier, OptionWord, RuleWord};

/// The hints stand in a method, where `Self` and the type's parameters mean what they do in a rule.
pub(in crate::derive) fn hints(input: &DeriveInput, orphans: &[Attribute]) -> TokenStream {
    let krate = crate_path(&input.attrs);
    let mut code = TokenStream::from_iter(input.attrs.iter().map(options));
    let (fields, variants): (Vec<&Field>, _) = match &input.data {
        Data::Struct(data) => (data.fields.iter().collect(), Vec::new()),
        Data::Enum(data) => (
            data.variants.iter().flat_map(|it| &it.fields).collect(),
            data.variants.iter().flat_map(|it| &it.attrs).collect(),
        ),
        Data::Union(_) => Default::default(),
    };
    for field in fields {
        code.extend(field.attrs.iter().map(|attr| rule(attr, &field.ty)));
    }
    let unknown: Type = syn::parse_quote!(_);
    code.extend((variants.into_iter().chain(orphans)).map(|attr| rule(attr, &unknown)));

    let name = &input.ident;
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    quote! {
        impl #parameters #krate::__private::Hints for #name #arguments #bounds {
            fn hints() { #code }
        }
    }
}

fn options(attr: &Attribute) -> TokenStream {
    let entries = match &attr.meta {
        Meta::List(list) if is_attr(&list.path, "poolable") => entries(list.tokens.clone(), '='),
        _ => Vec::new(),
    };
    let hint = |(index, entry): (usize, &Entry)| {
        let words = unused(
            all(OptionWord::ALL, OptionWord::documented),
            &entries,
            index,
        );
        let word = hints::word("options", &words, entry.word.as_ref());
        let is_hook = [OptionWord::OnSpawn, OptionWord::OnDespawn].map(|it| entry.is(it.name()));
        let hook = entry.value.iter().filter(|_| is_hook.contains(&true));
        quote!(#word #(let _ = #hook;)*)
    };
    entries.iter().enumerate().map(hint).collect()
}

fn rule(attr: &Attribute, ty: &Type) -> TokenStream {
    let is_ours = |name: &&Ident| AttributeWord::named(&name.to_string()).is_some();
    let Some(name) = attr.path().get_ident().filter(is_ours) else {
        return TokenStream::new();
    };
    let mut code = hints::word(
        "rules",
        &all(AttributeWord::ALL, AttributeWord::documented),
        Some(name),
    );
    let Meta::List(list) = &attr.meta else {
        return code;
    };
    let entries = entries(list.tokens.clone(), '=');
    for (index, entry) in entries.iter().enumerate() {
        let words = unused(suitable(&entries, index), &entries, index);
        code.extend(match (&entry.word, &entry.value) {
            (word, None) if index == 0 => hints::word_or_name(&words, word.as_ref()),
            (None, Some(_)) => TokenStream::new(),
            (word, _) => hints::word("rules", &words, word.as_ref()),
        });
        code.extend(entry.value.as_ref().map(|code| value(entry, code, ty)));
    }
    code
}

fn all<T: Copy>(words: &[T], documented: fn(T) -> Word) -> Vec<Word> {
    words.iter().copied().map(documented).collect()
}

/// The words that go with the other entries of the list.
fn suitable(entries: &[Entry], index: usize) -> Vec<Word> {
    let has = |rule: RuleWord| others(entries, index).any(|entry| entry.is(rule.name()));
    let modifiers = Modifier::ALL.iter().filter(|word| has(word.rule()));
    let mut words = Vec::from_iter(modifiers.map(|word| word.documented()));
    if has(RuleWord::Required) {
        words.push(RuleWord::Nested.documented());
    }
    if words.is_empty() {
        words = all(RuleWord::ALL, RuleWord::documented);
    }
    words
}

/// The user's code, with the type that it has in the real expansion where that tells an editor more.
fn value(entry: &Entry, code: &TokenStream, ty: &Type) -> TokenStream {
    let is_fields_value = entry.word.is_none() || entry.is(Modifier::Parked.name());
    match &flatten(code.clone())[..] {
        // A string need not have the field's type, and has nothing to complete.
        [TokenTree::Literal(_)] => TokenStream::new(),
        // In a closure, since the code may `return`.
        _ if is_fields_value => quote!(let _ = || -> #ty { #code };),
        _ if is_closure(code) => quote!({ let _: &dyn ::core::ops::FnOnce(&mut #ty) = &#code; };),
        [TokenTree::Group(_)] => quote!(let _ = || #code;),
        _ => quote!({ let _ = #code; };),
    }
}

fn is_closure(code: &TokenStream) -> bool {
    match &flatten(code.clone())[..] {
        [TokenTree::Group(inner)] => is_closure(&inner.stream()),
        [first, ..] => is_punct(first, '|') || is_word(first, "move"),
        [] => false,
    }
}
