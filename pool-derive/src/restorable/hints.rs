//! Hints for `#[restore(...)]`. `common::hints` explains them.

use proc_macro2::TokenStream;
use syn::Data;

use super::words::{ATTRIBUTE, FieldWord, OptionWord};
use crate::common::hints::{self, Entry, all, documented, in_lists, others, unused};
use crate::common::input::Input;

pub(super) fn hints(Input { user, orphans, .. }: &Input, krate: &TokenStream) -> TokenStream {
    let mut code = hints::options::<OptionWord>(&user.attrs, ATTRIBUTE, |_| None);
    if let Data::Struct(data) = &user.data {
        for field in &data.fields {
            code.extend(in_lists(&field.attrs, ATTRIBUTE, rule));
        }
    }
    code.extend(in_lists(orphans, ATTRIBUTE, rule));
    hints::in_method('R', user, krate, &code)
}

/// Offers the words that go with the other entries.
fn rule(entries: &[Entry], index: usize) -> TokenStream {
    let is_saved = |entry: &Entry| entry.is(FieldWord::Nested) || entry.is(FieldWord::Clone);
    let suitable = match others(entries, index).any(is_saved) {
        true => vec![documented(FieldWord::Attr)],
        false => all::<FieldWord>(),
    };
    let words = unused(suitable, entries, index);
    hints::word("rules", &words, entries[index].word.as_ref())
}
