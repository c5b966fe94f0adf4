//! Reads comma-separated lists, carrying on after a bad entry.

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::Token;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};

use super::errors::{Errors, mistake};
use super::spans::ends;

/// The entries that `parse_entry` accepts. Each of the others leaves one error.
pub(crate) fn parse_list<T>(
    tokens: TokenStream,
    errors: &mut Errors,
    mut parse_entry: impl FnMut(ParseStream<'_>) -> syn::Result<T>,
) -> Vec<T> {
    let (_, end) = ends(&tokens);
    // syn would put this error on the whole macro call.
    let relocate =
        |error: syn::Error| match error.to_string().strip_prefix("unexpected end of input, ") {
            Some(expected) => mistake(
                Ident::new("end", end),
                format!("{expected} after this"),
                "finish the value",
            ),
            None => error,
        };
    let mut entries = Vec::new();
    let parse_entries = |input: ParseStream<'_>| {
        while !input.is_empty() {
            let ahead = input.fork();
            if let Some(entry) = errors.take(parse_entry(&ahead).map_err(relocate)) {
                input.advance_to(&ahead);
                entries.push(entry);
                if !ends_entry(input) {
                    let next: TokenTree = input.fork().parse()?;
                    errors.add(
                        next,
                        "expected `,`",
                        "put a comma before this, or remove it",
                    );
                }
            }
            while !ends_entry(input) {
                input.parse::<TokenTree>()?;
            }
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(())
    };
    let outcome = parse_entries.parse2(tokens);
    errors.take(outcome);
    entries
}

pub(crate) fn ends_entry(input: ParseStream<'_>) -> bool {
    input.is_empty() || input.peek(Token![,])
}
