//! Drops the fields and variants that are half typed, so that the type keeps its impls meanwhile.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, DeriveInput, Field, Token, Variant};

use super::tokens::is_word;

/// The type without the parts that do not parse, and the attributes of those parts. A `stand_in`
/// takes the place of a tuple's field, so that the later ones keep their numbers.
pub(super) fn repair(
    item: TokenStream,
    stand_in: TokenStream,
) -> Option<(DeriveInput, Vec<Attribute>)> {
    let mut tokens = Vec::from_iter(item);
    let is_enum = tokens.iter().any(|token| is_word(token, "enum"));
    let body = tokens.iter_mut().rev().find_map(|token| match token {
        TokenTree::Group(group) if group.delimiter() != Delimiter::None => Some(group),
        _ => None,
    })?;
    let mut orphans = Vec::new();
    let kept = match body.delimiter() {
        Delimiter::Brace if is_enum => keep(body, Variant::parse, None, &mut orphans),
        Delimiter::Brace => keep(body, Field::parse_named, None, &mut orphans),
        _ => keep(body, Field::parse_unnamed, Some(stand_in), &mut orphans),
    };
    *body = Group::new(body.delimiter(), kept.ok()?);
    Some((syn::parse2(tokens.into_iter().collect()).ok()?, orphans))
}

fn keep<T: ToTokens>(
    body: &Group,
    parse_part: fn(ParseStream<'_>) -> syn::Result<T>,
    stand_in: Option<TokenStream>,
    orphans: &mut Vec<Attribute>,
) -> syn::Result<TokenStream> {
    let parse = |input: ParseStream<'_>| {
        let mut kept = TokenStream::new();
        while !input.is_empty() {
            let ahead = input.fork();
            match parse_part(&ahead) {
                Ok(part) => {
                    kept.extend(quote!(#part,));
                    // `advance_to` would make an error of any tokens left over in an attribute.
                    while input.cursor() < ahead.cursor() {
                        input.parse::<TokenTree>()?;
                    }
                }
                Err(_) => {
                    kept.extend(stand_in.clone());
                    skip(input, orphans)?;
                }
            }
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(kept)
    };
    parse.parse2(body.stream())
}

/// Moves past a part, to the comma or the attribute that follows it.
fn skip(input: ParseStream<'_>, orphans: &mut Vec<Attribute>) -> syn::Result<()> {
    while input.peek(Token![#]) {
        let hash: TokenTree = input.parse()?;
        let brackets: Option<TokenTree> = input.parse()?;
        orphans.extend(
            Attribute::parse_outer
                .parse2(quote!(#hash #brackets))
                .unwrap_or_default(),
        );
    }
    while !(input.is_empty() || input.peek(Token![,]) || input.peek(Token![#])) {
        input.parse::<TokenTree>()?;
    }
    Ok(())
}
