//! The other field rules. Each has a trait of its own, whose error speaks of that rule.

use alloc::borrow::Cow;
use alloc::string::String;

use crate::Poolable;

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
    message = "`#[reset(nested)]` needs `{Self}` to implement `Poolable`",
    label = "this type has no reset rules of its own",
    note = "put `#[derive(Poolable)]` on it, or give the field another rule, such as `#[reset]`"
)]
pub trait NestedRule {
    const USES_TEMPLATE: bool;
    fn reset(&mut self);
    fn reset_from(&mut self, template: &Self);
    fn on_spawn(&mut self);
    fn on_despawn(&mut self);
}

#[diagnostic::do_not_recommend]
impl<T: Poolable + ?Sized> NestedRule for T {
    const USES_TEMPLATE: bool = <T as Poolable>::USES_TEMPLATE;

    #[inline]
    fn reset(&mut self) {
        Poolable::reset(self);
    }

    #[inline]
    fn reset_from(&mut self, template: &Self) {
        Poolable::reset_from(self, template);
    }

    #[inline]
    fn on_spawn(&mut self) {
        Poolable::on_spawn(self);
    }

    #[inline]
    fn on_despawn(&mut self) {
        Poolable::on_despawn(self);
    }
}

#[diagnostic::on_unimplemented(
    message = "`max_capacity` needs `{Self}` to implement `Default`",
    label = "this type has no default",
    note = "a field that has outgrown `max_capacity` is replaced by its default"
)]
pub trait MaxCapacityRule {
    fn unallocated() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> MaxCapacityRule for T {
    #[inline]
    fn unallocated() -> Self {
        T::default()
    }
}

#[diagnostic::on_unimplemented(
    message = "`#[poolable(default)]` needs `{Self}` to implement `Default`",
    label = "this field has no value to start from",
    note = "implement `Default` for it, or give the field a value with `#[reset(VALUE)]`"
)]
pub trait DefaultOption {
    fn starting_value() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> DefaultOption for T {
    #[inline]
    fn starting_value() -> Self {
        T::default()
    }
}

#[inline]
pub fn with<T: ?Sized>(field: &mut T, function: impl FnOnce(&mut T)) {
    function(field);
}

#[inline]
pub fn evaluate<T>(value: impl FnOnce() -> T) -> T {
    value()
}

#[inline]
pub fn exceeds(capacity: usize, max_capacity: usize) -> bool {
    capacity > max_capacity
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
