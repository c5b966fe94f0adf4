//! Reads the grammar of `pool!`, without judging the values.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::{Attribute, Token, Type, token};

use super::model::{Form, Head};
use super::words::{FormWord, OptionWord};
use crate::common::errors::{Errors, mistake};
use crate::common::options::{self, Entry, unknown};
use crate::common::tokens::{flatten, is_punct};
use crate::common::words::Words;

const FORMS: &str = "declare a pool as `Bullets<Bullet> { max: 512 }`, or make one with `pool!(<Bullet> { max: 512 })`";

/// `<Object> { options }`.
pub(super) struct Body {
    pub object: Type,
    pub options: Vec<Entry<OptionWord>>,
    /// Whether every option could be read.
    pub complete: bool,
    pub braces: Span,
}

pub(super) fn is_value(tokens: &TokenStream) -> bool {
    flatten(tokens.clone())
        .first()
        .is_some_and(|first| is_punct(first, '<'))
}

pub(super) fn value(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<Body> {
    let body = body(input, errors)?;
    let rest: TokenStream = input.parse()?;
    if !rest.is_empty() {
        errors.add(rest, "unexpected tokens after the pool", FORMS);
    }
    Ok(body)
}

pub(super) fn declarations(
    input: ParseStream<'_>,
    errors: &mut Errors,
) -> syn::Result<Vec<(Head, Body)>> {
    let mut found = Vec::new();
    while !input.is_empty() {
        let ahead = input.fork();
        let declaration = declaration(&ahead, errors);
        match errors.take(declaration) {
            Some(declaration) => {
                found.push(declaration);
                input.advance_to(&ahead);
            }
            None => skip_declaration(input)?,
        }
    }
    Ok(found)
}

fn declaration(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<(Head, Body)> {
    let attrs = Attribute::parse_outer(input)?;
    let visibility = input.parse()?;
    let form = form(input, errors)?;
    if input.peek(Token![struct]) || input.peek(Token![type]) || input.peek(Token![mut]) {
        let keyword = Ident::parse_any(input)?;
        errors.add(
            &keyword,
            "expected the pool's name",
            format!("remove `{keyword}`"),
        );
    }
    let name = input
        .parse()
        .map_err(|error| expected("the pool's name", &error))?;
    let body = body(input, errors)?;
    if let Some(comma) = input.parse::<Option<Token![,]>>()? {
        errors.add(
            comma,
            "commas do not separate pools",
            "end each with `{ ... }` or `;`",
        );
    }
    let head = Head {
        attrs,
        visibility,
        form,
        name,
    };
    Ok((head, body))
}

fn form(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<Form> {
    let static_before: Option<Token![static]> = input.parse()?;
    // A pool may itself be named `thread_local`.
    let word = input.cursor().ident();
    if !(word.is_some_and(|(word, _)| word == FormWord::ThreadLocal.name())
        && input.peek2(Ident::peek_any))
    {
        return Ok(static_before.map_or(Form::Type, |_| Form::Static));
    }
    input.parse::<Ident>()?;
    let static_after: Option<Token![static]> = input.parse()?;
    if let Some(keyword) = static_before.or(static_after) {
        errors.add(
            keyword,
            "a pool is `static` or `thread_local`, not both",
            "remove `static` for a pool on each thread, or `thread_local` for one that they share",
        );
    }
    Ok(Form::ThreadLocal)
}

fn body(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<Body> {
    let open = input.parse::<Token![<]>();
    let open = open.map_err(|error| expected("`<`, then the type to pool", &error))?;
    let object = input
        .parse()
        .map_err(|error| expected("the type to pool", &error))?;
    input
        .parse::<Token![>]>()
        .map_err(|error| expected("`>` after the type to pool", &error))?;

    let errors_before = errors.count();
    let (mut options, mut braces) = (Vec::new(), open.span);
    if input.peek(token::Brace) || input.peek(token::Paren) || input.peek(token::Bracket) {
        let list = flatten(input.parse::<TokenTree>()?.into());
        let [TokenTree::Group(list)] = &list[..] else {
            return Err(input.error("expected `{`"));
        };
        let span = list.span();
        if list.delimiter() != Delimiter::Brace {
            errors.add(
                Ident::new("options", span),
                "options go in braces",
                "write `{ max: 512 }`",
            );
        }
        options::read(list.stream(), &mut options, unknown::<OptionWord>, errors);
        braces = span;
    }
    input.parse::<Option<Token![;]>>()?;
    Ok(Body {
        object,
        options,
        complete: errors.count() == errors_before,
        braces,
    })
}

fn expected(what: &str, error: &syn::Error) -> syn::Error {
    mistake(
        Ident::new("here", error.span()),
        format!("expected {what}"),
        FORMS,
    )
}

/// Moves past the next `;` or `{ ... }`.
fn skip_declaration(input: ParseStream<'_>) -> syn::Result<()> {
    while !input.is_empty() {
        let last = input.peek(Token![;]) || input.peek(token::Brace);
        input.parse::<TokenTree>()?;
        if last {
            input.parse::<Option<Token![;]>>()?;
            break;
        }
    }
    Ok(())
}
