//! The other field rules. Each has a trait of its own, whose error speaks of that rule.

use alloc::borrow::{Cow, ToOwned};
use alloc::string::String;
use core::marker::PhantomData;
use core::ops::Deref;

/// The body that a derived `reset` and `reset_from` share.
pub trait Rules {
    fn apply_rules(&mut self, template: Option<&Self>);
}

#[diagnostic::on_unimplemented(
    message = "a string literal cannot reset a field of type `{Self}`",
    label = "expected `&str`, `String` or `Cow<str>`",
    note = "a string in a rule is text, never code: write code without quotes, as in `#[reset(1 + 2)]`",
    note = "to convert the text, write `#[reset(\"text\".into())]`"
)]
pub trait TextRule: Sized {
    fn from_text(text: &'static str) -> Self;

    #[inline]
    fn set_text(&mut self, text: &'static str) {
        *self = Self::from_text(text);
    }
}

#[diagnostic::do_not_recommend]
impl TextRule for &str {
    #[inline]
    fn from_text(text: &'static str) -> Self {
        text
    }
}

#[diagnostic::do_not_recommend]
impl TextRule for Cow<'_, str> {
    #[inline]
    fn from_text(text: &'static str) -> Self {
        Cow::Borrowed(text)
    }
}

#[diagnostic::do_not_recommend]
impl TextRule for String {
    #[inline]
    fn from_text(text: &'static str) -> Self {
        text.into()
    }

    #[inline]
    fn set_text(&mut self, text: &'static str) {
        self.clear();
        self.push_str(text);
    }
}

#[diagnostic::on_unimplemented(
    message = "`by_ref` cannot copy a borrowed value into `{Self}`",
    label = "expected a type such as `String`, `Vec<T>` or `PathBuf`",
    note = "the type must deref to one whose `ToOwned` gives it back, so a `Vec`'s elements must be `Clone`",
    note = "remove `by_ref` to take the value itself"
)]
pub trait ByRef {
    type Borrowed: ?Sized;
    fn copy_from(&mut self, source: &Self::Borrowed);
}

#[diagnostic::do_not_recommend]
impl<T: Deref<Target: ToOwned<Owned = T>>> ByRef for T {
    type Borrowed = T::Target;

    #[inline]
    fn copy_from(&mut self, source: &T::Target) {
        source.clone_into(self);
    }
}

#[inline]
pub fn with<T: ?Sized>(field: &mut T, function: impl FnOnce(&mut T)) {
    function(field);
}

/// Wraps what a hook or a `with` function returns, so that rustc suggests no way to unwrap it.
pub struct Returns<T>(PhantomData<T>);

#[inline(always)]
pub fn returns<T>(_: T) -> Returns<T> {
    Returns(PhantomData)
}

#[inline]
pub fn evaluate<T>(value: impl FnOnce() -> T) -> T {
    value()
}

pub const fn any(mut flags: &[bool]) -> bool {
    while let [false, rest @ ..] = flags {
        flags = rest;
    }
    !flags.is_empty()
}

/// Stands in for a value in code that, for a reason given elsewhere, does not compile.
pub fn already_reported<T>() -> T {
    unreachable!("a macro reported a compile error for this code")
}
