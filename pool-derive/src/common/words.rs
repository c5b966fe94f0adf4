//! The words that a macro accepts. Parsing, suggestions, messages and the editor's hints all read
//! the same lists.

/// An enum of the words that may stand in one place. [`words!`] declares it.
pub(crate) trait Words: Copy + PartialEq + 'static {
    const ALL: &[Self];
    const NAMES: &[&str];
    /// What stands between a word and its value.
    const SEPARATOR: &str = " = ";

    fn name(self) -> &'static str;

    /// An example of its value, if it takes one.
    fn value(self) -> Option<&'static str>;

    /// The word where it belongs, as in `#[reset(with = function)]`.
    fn usage(self) -> String;

    fn docs(self) -> &'static str;

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|word| word.name() == name)
    }

    fn takes_list(self) -> bool {
        self.value().is_some_and(|value| value.starts_with('('))
    }

    /// The word as an entry of a list: `clear`, `with = function` or `derive(Clone)`.
    fn example(self) -> String {
        match self.value() {
            Some(list) if self.takes_list() => format!("{}{list}", self.name()),
            Some(value) => format!("{}{}{value}", self.name(), Self::SEPARATOR),
            None => self.name().to_owned(),
        }
    }
}

/// Declares an enum of [`Words`]. Each has the docs that an editor shows, its name, and an example
/// of its value if it takes one. The closure gives a word's usage.
macro_rules! words {
    (
        $(#[$doc:meta])* $list:ident $(with $separator:literal)?, $usage:expr,
        { $($(#[doc = $docs:literal])+ $word:ident: $name:literal $(= $value:literal)?,)+ }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq)]
        pub(super) enum $list {
            $($word,)+
        }

        impl $crate::common::words::Words for $list {
            const ALL: &[Self] = &[$(Self::$word),+];
            const NAMES: &[&str] = &[$($name),+];
            $(const SEPARATOR: &str = $separator;)?

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            fn value(self) -> Option<&'static str> {
                [$(None $(.or(Some($value)))?),+][self as usize]
            }

            fn usage(self) -> String {
                let usage: fn(Self) -> String = $usage;
                usage(self)
            }

            fn docs(self) -> &'static str {
                [$(concat!($($docs, "\n"),+)),+][self as usize]
            }
        }
    };
}
pub(crate) use words;
