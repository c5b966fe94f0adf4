//! Refuses code that is nested too deeply, before parsing or printing it overflows rustc's stack.
//!
//! The depth is estimated from the tokens. `a + b + c` is as deep as it is long, so each operator
//! is a level. Lists and statements lie side by side, and may be of any length.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::errors::mistake;
use super::tokens::{is_punct, is_word};

/// In levels of one operator. An unoptimised syn fills rustc's 8 MiB stack at about 2,100.
const LIMIT: usize = 1500;

// The levels that take as much stack as one pair of brackets, and as one `<...>`.
const BRACKETS: usize = 6;
const GENERICS: usize = 14;

/// How far to look for the bars around a closure's parameters, in tokens.
const HEAD: usize = 64;

pub(crate) fn check(tokens: &TokenStream) -> syn::Result<()> {
    measure(tokens.clone(), LIMIT, true).map(drop)
}

/// The depth of `tokens`, if it is within `budget`. A macro's arguments are not `parsed`, so only
/// their brackets count.
fn measure(tokens: TokenStream, budget: usize, parsed: bool) -> syn::Result<usize> {
    let tokens = Vec::from_iter(tokens);
    // An expression is as deep as its own operators, plus the deepest part inside it.
    let (mut deepest, mut operators, mut inner) = (0, 0, 0);
    let mut generics = Generics::default();
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        if starts_afresh(before, token) && !is_in_closure_head(&tokens, index) {
            (operators, inner) = (0, 0);
        }
        if parsed {
            operators += levels(token);
            inner = inner.max(GENERICS * generics.depth_closed_by(before, token));
        }
        if let TokenTree::Group(group) = token {
            let is_call = matches!(before, [.., TokenTree::Ident(_), bang] if is_punct(bang, '!'));
            let parsed = group.delimiter() == Delimiter::None || parsed && !is_call;
            inner = inner.max(match budget.checked_sub(BRACKETS) {
                Some(left) => BRACKETS + measure(group.stream(), left, parsed)?,
                None => BRACKETS,
            });
        }
        deepest = deepest.max(operators + inner);
        if deepest > budget {
            return Err(mistake(
                token,
                "this is too long a chain, or too deeply nested, for the macro to read",
                "move the code to a constant, a function or a type alias, and name that here",
            ));
        }
    }
    Ok(deepest)
}

/// Whether `token` begins an entry of a list, a statement, or one more attribute.
fn starts_afresh(before: &[TokenTree], token: &TokenTree) -> bool {
    match before {
        [.., last] if is_punct(last, ',') || is_punct(last, ';') => true,
        [.., hash, TokenTree::Group(_)] if is_punct(hash, '#') => true,
        [.., TokenTree::Group(block)] if block.delimiter() == Delimiter::Brace => {
            !(matches!(token, TokenTree::Punct(_)) || is_word(token, "else"))
        }
        _ => false,
    }
}

/// Whether the token at `index` follows a comma in `|a, b|`, after which the closure goes on.
fn is_in_closure_head(tokens: &[TokenTree], index: usize) -> bool {
    let is_bar = |token: &TokenTree| is_punct(token, '|');
    let (before, after) = tokens.split_at(index);
    if !before.last().is_some_and(|last| is_punct(last, ','))
        || !after.iter().take(HEAD).any(is_bar)
    {
        return false;
    }
    // A closure's first bar has no operand before it.
    let nearest = before
        .windows(2)
        .rev()
        .take(HEAD)
        .find(|pair| is_bar(&pair[1]));
    nearest.is_some_and(|pair| matches!(pair[0], TokenTree::Punct(_)) || is_word(&pair[0], "move"))
}

fn levels(token: &TokenTree) -> usize {
    match token {
        TokenTree::Punct(punct) => match punct.as_char() {
            ':' => 0,
            // Closures and assignments take more stack.
            '|' | '=' => 2,
            _ => 1,
        },
        TokenTree::Group(_) => 1,
        TokenTree::Ident(word) => match word.to_string().as_str() {
            "as" | "if" => 1,
            "return" | "break" | "match" => BRACKETS,
            _ => 0,
        },
        TokenTree::Literal(_) => 0,
    }
}

/// For each `<` that is still open, how deeply `<...>` nests inside it. A `<` that compares is
/// never closed, and so adds nothing.
#[derive(Default)]
struct Generics(Vec<usize>);

impl Generics {
    fn depth_closed_by(&mut self, before: &[TokenTree], token: &TokenTree) -> usize {
        match before.last() {
            // `<<`, `->` or `=>`.
            Some(last) if is_punct(last, '<') && is_punct(token, '<') => drop(self.0.pop()),
            Some(last) if is_punct(last, '-') || is_punct(last, '=') => return 0,
            _ if is_punct(token, '<') => self.0.push(0),
            _ => {}
        }
        let Some(inside) = self.0.pop_if(|_| is_punct(token, '>')) else {
            return 0;
        };
        if let Some(outer) = self.0.last_mut() {
            *outer = (inside + 1).max(*outer);
        }
        inside + 1
    }
}
