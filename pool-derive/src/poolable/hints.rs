//! Hints for `#[poolable(...)]`, `#[reset(...)]` and `#[keep]`. `common::hints` explains them.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::{Attribute, Data, Field, Meta, Type};

use crate::common::hints::{self, Entry, Word, all, documented, entries, others, unused};
use crate::common::input::Input;
use crate::common::tokens::{flatten, is_punct, is_word};
use crate::common::words::Words;
use crate::poolable::crate_path;
use crate::poolable::words::{AttributeWord, LoadWord, Modifier, OptionWord, RuleWord};

pub(super) fn hints(Input { user, orphans, .. }: &Input) -> TokenStream {
    let mut code = hints::options::<OptionWord>(&user.attrs, "poolable", hook);
    let (fields, variants): (Vec<&Field>, _) = match &user.data {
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
    hints::in_method('P', user, &crate_path(&user.attrs), &code)
}

/// The path after an option that names a hook.
fn hook(entry: &Entry) -> Option<TokenStream> {
    let code = entry.value.as_ref()?;
    if entry.is(OptionWord::OnSpawnLoaded) {
        return Some(hints::word_or_code(&all::<LoadWord>(), code));
    }
    let is_hook = entry.is(OptionWord::OnSpawn) || entry.is(OptionWord::OnDespawn);
    is_hook.then(|| quote!(let _ = #code;))
}

fn rule(attr: &Attribute, ty: &Type) -> TokenStream {
    let is_ours = |name: &&Ident| AttributeWord::named(&name.to_string()).is_some();
    let Some(name) = attr.path().get_ident().filter(is_ours) else {
        return TokenStream::new();
    };
    let mut code = hints::word("rules", &all::<AttributeWord>(), Some(name));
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

/// The words that go with the other entries of the list.
fn suitable(entries: &[Entry], index: usize) -> Vec<Word> {
    let has = |rule: RuleWord| others(entries, index).any(|entry| entry.is(rule));
    let modifiers = Modifier::ALL
        .iter()
        .filter(|word| word.rules().iter().copied().any(has));
    let mut words = Vec::from_iter(modifiers.copied().map(documented));
    if has(RuleWord::Required) {
        words.push(documented(RuleWord::Nested));
    }
    if has(RuleWord::Nested) {
        words.push(documented(RuleWord::Required));
    }
    if words.is_empty() {
        words = all::<RuleWord>();
    }
    words
}

/// The user's code, with the type that it has in the real expansion where that tells an editor more.
fn value(entry: &Entry, code: &TokenStream, ty: &Type) -> TokenStream {
    let is_fields_value = entry.word.is_none() || entry.is(Modifier::Parked);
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
