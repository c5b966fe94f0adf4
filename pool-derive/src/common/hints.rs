//! Code that only an editor sees, which gives our words completion, hover and a definition.
//!
//! rust-analyzer knows a token in a macro's input by what it becomes in the output. So each word
//! becomes the name of a documented constant, and each value is repeated as an expression.
//!
//! To complete, it expands the macro again with a marker typed at the cursor. It finds the marker
//! in that output, and looks at the same offset in the first. Hence three rules:
//!
//! - Hints come first in the output, before any error.
//! - They are made from tokens and not from the model, since what is half typed does not parse.
//! - Nothing before a word or value depends on how it is spelt, or on whether it is there yet.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, DeriveInput, Token};

use super::attrs::named;
use super::list::ends_entry;
use super::words::Words;

/// A word of ours, and what hovering over it shows.
pub(crate) struct Word {
    name: &'static str,
    docs: &'static str,
    usage: String,
}

pub(crate) fn documented(word: impl Words) -> Word {
    Word {
        name: word.name(),
        docs: word.docs(),
        usage: word.usage(),
    }
}

pub(crate) fn all<W: Words>() -> Vec<Word> {
    W::ALL.iter().copied().map(documented).collect()
}

/// An entry of a list, however little of it has been typed.
#[derive(Default)]
pub(crate) struct Entry {
    pub word: Option<Ident>,
    /// What follows the word's `=` or `:`, or all of an entry that has no word.
    pub value: Option<TokenStream>,
}

impl Entry {
    pub fn is(&self, word: impl Words) -> bool {
        self.is_named(word.name())
    }

    fn is_named(&self, name: &str) -> bool {
        self.word.as_ref().is_some_and(|word| word == name)
    }
}

/// The entries of a list whose words and values have a `separator` between them. An empty list, or
/// a comma at the end, gives an empty entry.
pub(crate) fn entries(tokens: TokenStream, separator: char) -> Vec<Entry> {
    let parse = |input: ParseStream<'_>| {
        let mut entries = vec![entry(input, separator)?];
        while !input.is_empty() {
            input.parse::<Option<Token![,]>>()?;
            entries.push(entry(input, separator)?);
        }
        Ok(entries)
    };
    parse.parse2(tokens).unwrap_or_default()
}

fn entry(input: ParseStream<'_>, separator: char) -> syn::Result<Entry> {
    if ends_entry(input) {
        return Ok(Entry::default());
    }
    let ahead = input.fork();
    let word = Ident::parse_any(&ahead).ok().filter(|_| {
        let is_separator = |(punct, _): (proc_macro2::Punct, _)| punct.as_char() == separator;
        let is_operator = ahead.peek(Token![==]) || ahead.peek(Token![::]);
        // Only in `pool!` does every entry begin with a word.
        separator == ':'
            || ends_entry(&ahead)
            || ahead.cursor().punct().is_some_and(is_separator) && !is_operator
    });
    if word.is_some() {
        input.advance_to(&ahead);
        if ends_entry(input) || input.peek(Ident::peek_any) {
            return Ok(Entry { word, value: None });
        }
        input.parse::<TokenTree>()?;
    }
    let value = Some(value(input)?);
    Ok(Entry { word, value })
}

/// The tokens up to the comma that ends the entry. One inside `f::<A, B>` does not.
fn value(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let ahead = input.fork();
    let end = ahead.parse::<syn::Expr>().ok().map(|_| ahead.cursor());
    let mut tokens = TokenStream::new();
    while !input.is_empty() && (end.is_some_and(|end| input.cursor() < end) || !ends_entry(input)) {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    Ok(tokens)
}

/// The `words` that no entry but the one at `index` has taken.
pub(crate) fn unused(mut words: Vec<Word>, entries: &[Entry], index: usize) -> Vec<Word> {
    words.retain(|word| !others(entries, index).any(|entry| entry.is_named(word.name)));
    words
}

pub(crate) fn others(entries: &[Entry], index: usize) -> impl Iterator<Item = &Entry> {
    entries[..index].iter().chain(&entries[index + 1..])
}

/// A derive's hints stand in a method, where `Self` and the type's parameters have their meanings.
/// The letter tells the `derive` from another on the same type.
pub(crate) fn in_method(
    derive: char,
    input: &DeriveInput,
    krate: &TokenStream,
    hints: &TokenStream,
) -> TokenStream {
    let name = &input.ident;
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    quote! {
        impl #parameters #krate::__private::Hints<#derive> for #name #arguments #bounds {
            fn hints() { #hints }
        }
    }
}

/// The hints for the lists of options called `name`, with those that `value` gives for an entry.
pub(crate) fn options<W: Words>(
    attrs: &[Attribute],
    name: &str,
    value: impl Fn(&Entry) -> Option<TokenStream>,
) -> TokenStream {
    in_lists(attrs, name, |entries, index| {
        let (entry, words) = (&entries[index], unused(all::<W>(), entries, index));
        let (word, value) = (word("options", &words, entry.word.as_ref()), value(entry));
        quote!(#word #value)
    })
}

/// The `hint` for each entry, by its index, of the attributes called `name`.
pub(crate) fn in_lists(
    attrs: &[Attribute],
    name: &str,
    hint: impl Fn(&[Entry], usize) -> TokenStream,
) -> TokenStream {
    let mut code = TokenStream::new();
    for list in named(attrs, &[name]).filter_map(|attr| attr.meta.require_list().ok()) {
        // Without its list, `derive(...)` is a word like the others.
        let tokens = list.tokens.clone().into_iter();
        let words = tokens.filter(|token| !matches!(token, TokenTree::Group(_)));
        let entries = entries(words.collect(), '=');
        code.extend((0..entries.len()).map(|index| hint(&entries, index)));
    }
    code
}

/// A place where only one of `words` can stand. Hover shows them as part of the module `list`.
pub(crate) fn word(list: &str, words: &[Word], typed: Option<&Ident>) -> TokenStream {
    let list = Ident::new(list, Span::call_site());
    let (constants, typed) = (constants(words, typed), reference(words, typed));
    quote!({ mod #list { #constants } let _ = #list::#typed; };)
}

/// A place that takes one of `words`, or any name of the user's.
pub(crate) fn word_or_name(words: &[Word], typed: Option<&Ident>) -> TokenStream {
    let (constants, typed) = (constants(words, typed), reference(words, typed));
    quote!({ #constants let _ = #typed; };)
}

/// A place that takes one of `words`, or any expression.
pub(crate) fn word_or_code(words: &[Word], code: &TokenStream) -> TokenStream {
    let constants = constants(words, syn::parse2(code.clone()).ok().as_ref());
    quote!({ #constants let _ = #code; };)
}

/// The typed word's constant has its span. Else an editor would offer two definitions, both far
/// from the word: the macro's call, and the macro.
fn constants(words: &[Word], typed: Option<&Ident>) -> TokenStream {
    let constant = |word: &Word| {
        let name = match typed.filter(|typed| *typed == word.name) {
            Some(typed) => constant_name(word.name, typed.span()),
            // It would be completed under the wrong name.
            None if word.name == "crate" => return None,
            None => constant_name(word.name, Span::call_site()),
        };
        let docs = Vec::from_iter(word.docs.lines().map(str::trim)).join("\n");
        let docs = format!("{docs}\n\n`{}`", word.usage);
        Some(quote!(#[doc = #docs] #[allow(non_upper_case_globals)] pub const #name: () = ();))
    };
    words.iter().filter_map(constant).collect()
}

/// The typed word, or until there is one, a word that no token of the user's leads to.
fn reference(words: &[Word], typed: Option<&Ident>) -> Option<Ident> {
    match typed {
        Some(typed) if typed == "crate" => Some(constant_name("crate", typed.span())),
        Some(typed) => Some(typed.clone()),
        None => Some(constant_name(words.first()?.name, Span::call_site())),
    }
}

/// No item can be named `crate`.
fn constant_name(word: &str, span: Span) -> Ident {
    Ident::new(if word == "crate" { "crate_" } else { word }, span)
}
