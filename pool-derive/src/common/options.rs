//! Reads a list of options, for every macro: each a known word, given once, in its right form.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Expr, Meta, Path, Token};

use super::errors::{Errors, given_twice, mistake};
use super::host::in_editor;
use super::list::{ends_entry, parse_list};
use super::spelling::{closest, listed, suggest};
use super::tokens::{string_literal, ungroup};
use super::words::Words;

/// An option as it was written. One with a mistake is still an entry, with no value or list, so
/// that code which relies on it adds no errors of its own.
pub(crate) struct Entry<W> {
    pub option: W,
    pub word: Ident,
    /// What follows its `=` or `:`.
    pub value: Option<Expr>,
    /// What is in its parentheses, which need not be an expression.
    pub list: TokenStream,
}

/// The error for a token that is none of the words.
type Unknown = fn(&TokenTree) -> syn::Error;

/// The entries of these attributes. One that has none gets `fix`.
pub(crate) fn in_attributes<'a, W: Words>(
    attrs: impl Iterator<Item = &'a Attribute>,
    fix: &str,
    unknown: Unknown,
    errors: &mut Errors,
) -> Vec<Entry<W>> {
    let mut entries = Vec::new();
    for Attribute { meta, .. } in attrs {
        match meta {
            // In an editor, a bare `#[poolable]` leaves an empty list, where options complete.
            Meta::List(list) if !list.tokens.is_empty() || in_editor() => {
                read(list.tokens.clone(), &mut entries, unknown, errors);
            }
            _ => {
                let name = meta.path().to_token_stream();
                errors.add(
                    meta,
                    format!("`#[{name}]` needs a word in parentheses"),
                    fix,
                );
            }
        }
    }
    entries
}

/// Adds the entries of `list` to those of earlier lists.
pub(crate) fn read<W: Words>(
    list: TokenStream,
    entries: &mut Vec<Entry<W>>,
    unknown: Unknown,
    errors: &mut Errors,
) {
    parse_list(list, errors, |input| {
        let first: TokenTree = input.fork().parse()?;
        let word = Ident::parse_any(input).map_err(|_| unknown(&first))?;
        let meant = closest(&word.to_string(), W::NAMES).and_then(W::named);
        let option = meant.ok_or_else(|| unknown(&word.clone().into()))?;
        // A list may be repeated, as under a `cfg_attr`.
        if !option.takes_list() && entries.iter().any(|entry| entry.word == word) {
            return Err(given_twice(&word));
        }
        let mut entry = Entry {
            option,
            word,
            value: None,
            list: TokenStream::new(),
        };
        let outcome = match entry.word == option.name() {
            true => entry.read_rest(input),
            false => Err(unknown(&entry.word.clone().into())),
        };
        entries.push(entry);
        outcome
    });
}

pub(crate) fn unknown<W: Words>(token: &TokenTree) -> syn::Error {
    unknown_word::<W>(token, "option", &all_options::<W>())
}

/// Suggests the word that was meant, or else says `otherwise`.
pub(crate) fn unknown_word<W: Words>(token: &TokenTree, kind: &str, otherwise: &str) -> syn::Error {
    let problem = match token {
        TokenTree::Ident(word) => format!("unknown {kind} `{word}`"),
        _ => format!("expected the name of the {kind}"),
    };
    let fix = suggest(token.to_string().trim_matches('"'), W::NAMES, otherwise);
    mistake(token, problem, fix)
}

pub(crate) fn all_options<W: Words>() -> String {
    format!("the options are {}", listed(W::NAMES))
}

/// A path that `use` can import from.
pub(crate) fn module(input: ParseStream<'_>) -> syn::Result<Path> {
    if input.peek(Token![Self]) {
        return Err(input.error("not a module"));
    }
    Path::parse_mod_style(input)
}

/// The path that the option `crate` gives, or else the usual one.
pub(crate) fn crate_path(given: Option<Path>) -> TokenStream {
    given.map_or_else(|| quote!(::pool_core), Path::into_token_stream)
}

impl<W: Words> Entry<W> {
    fn read_rest(&mut self, input: ParseStream<'_>) -> syn::Result<()> {
        let (word, separator) = (&self.word, W::SEPARATOR.trim());
        // Another word is the next entry without its comma, which the list reports.
        let is_bare = ends_entry(input) || input.peek(Ident::peek_any);
        let next = (!is_bare).then(|| input.parse()).transpose()?;
        let takes_value = self.option.value().is_some() && !self.option.takes_list();
        let problem = match next {
            None if self.option.value().is_none() => return Ok(()),
            Some(TokenTree::Group(list))
                if self.option.takes_list() && list.delimiter() == Delimiter::Parenthesis =>
            {
                self.list = list.stream();
                return Ok(());
            }
            Some(next) if takes_value && next.to_string() == separator && !ends_entry(input) => {
                self.value = Some(input.parse()?);
                return Ok(());
            }
            _ if takes_value => format!("`{word}` needs `{separator}` and a value"),
            _ if self.option.takes_list() => format!("`{word}` needs a list in parentheses"),
            _ => format!("`{word}` takes no value"),
        };
        let fix = format!("write `{}`", self.option.example());
        Err(mistake(word, problem, fix))
    }

    /// The value, if it is a path that `parse` accepts. An error calls it a `what`.
    pub fn path<T>(
        &self,
        what: &str,
        parse: impl Parser<Output = T>,
        errors: &mut Errors,
    ) -> Option<T> {
        let (word, value) = (&self.word, ungroup(self.value.as_ref()?));
        if let (Expr::Path(_), Ok(parsed)) = (value, parse.parse2(value.to_token_stream())) {
            return Some(parsed);
        }
        let example = match string_literal(value) {
            Some(text) => format!("{word}{}{}", W::SEPARATOR, text.value()),
            None => self.option.example(),
        };
        let problem = format!("`{word}` needs a {what}");
        errors.add(value, problem, format!("write `{example}`"));
        None
    }
}
