//! Hints for `#[restore(...)]`. `common::hints` explains them.

use proc_macro2::{TokenStream, TokenTree};
use syn::{Attribute, Data, DeriveInput};

use super::words::{ATTRIBUTE, FieldWord, OptionWord};
use crate::common::attrs::named;
use crate::common::hints::{self, Entry, Word, all, documented, entries, others, unused};

pub(super) fn hints(
    input: &DeriveInput,
    orphans: &[Attribute],
    krate: &TokenStream,
) -> TokenStream {
    let mut code = in_lists(&input.attrs, "options", |_, _| all::<OptionWord>());
    if let Data::Struct(data) = &input.data {
        for field in &data.fields {
            code.extend(in_lists(&field.attrs, "rules", on_field));
        }
    }
    code.extend(in_lists(orphans, "rules", on_field));
    hints::in_method('R', input, krate, &code)
}

/// A hint for each entry, which offers the words that are `suitable` beside the others.
fn in_lists(
    attrs: &[Attribute],
    kind: &str,
    suitable: fn(&[Entry], usize) -> Vec<Word>,
) -> TokenStream {
    let mut code = TokenStream::new();
    for list in named(attrs, &[ATTRIBUTE]).filter_map(|attr| attr.meta.require_list().ok()) {
        // Without its list, `derive(...)` is a word like the others.
        let tokens = list.tokens.clone().into_iter();
        let words = tokens.filter(|token| !matches!(token, TokenTree::Group(_)));
        let entries = entries(words.collect(), '=');
        for (index, entry) in entries.iter().enumerate() {
            let words = unused(suitable(&entries, index), &entries, index);
            code.extend(hints::word(kind, &words, entry.word.as_ref()));
        }
    }
    code
}

fn on_field(entries: &[Entry], index: usize) -> Vec<Word> {
    let is_saved = |entry: &Entry| entry.is(FieldWord::Nested) || entry.is(FieldWord::Clone);
    if others(entries, index).any(is_saved) {
        vec![documented(FieldWord::Attr)]
    } else {
        all::<FieldWord>()
    }
}
