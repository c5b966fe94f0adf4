//! The other field rules. Each has a trait of its own, whose error speaks of that rule.

use alloc::borrow::Cow;
use alloc::string::String;
use core::marker::PhantomData;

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
    message = "`#[reset(template)]` needs `{Self}` to implement `Clone` and `Default`",
    label = "this type lacks one or both",
    note = "the field is cloned from the pool's template, and takes its default when there is none"
)]
pub trait TemplateRule {
    fn reset(&mut self);
    fn reset_from(&mut self, template: &Self);
}

#[diagnostic::do_not_recommend]
impl<T: Clone + Default> TemplateRule for T {
    #[inline]
    fn reset(&mut self) {
        self.clone_from(&T::default());
    }

    #[inline]
    fn reset_from(&mut self, template: &Self) {
        self.clone_from(template);
    }
}

#[diagnostic::on_unimplemented(
    message = "building this field needs `{Self}` to implement `Default`",
    label = "this field has no value to start from",
    note = "`#[poolable(default)]` builds every field, and a reset builds the `#[reset]` variant after a life that ends in another",
    note = "give the field a value with `#[reset(VALUE)]`, or implement `Default` if the type is your own"
)]
pub trait HasStartingValue {
    fn starting_value() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> HasStartingValue for T {
    #[inline]
    fn starting_value() -> Self {
        T::default()
    }
}

#[diagnostic::on_unimplemented(
    message = "`#[poolable(clone)]` needs `{Self}` to implement `Clone`",
    label = "this field cannot be cloned",
    note = "share it through an `Rc` or `Arc`, or implement `Clone` if the type is your own"
)]
pub trait CloneOption {
    fn clone_field(&self) -> Self;
    fn clone_field_from(&mut self, source: &Self);
}

#[diagnostic::do_not_recommend]
impl<T: Clone> CloneOption for T {
    #[inline]
    fn clone_field(&self) -> Self {
        self.clone()
    }

    #[inline]
    fn clone_field_from(&mut self, source: &Self) {
        self.clone_from(source);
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
