//! Every word that the derive knows. Parsing, suggestions and messages all read these lists.

/// Declares an enum of words. Each has its name, and an example of its value if it takes one.
macro_rules! words {
    ($(#[$doc:meta])* $list:ident { $($word:ident: $name:literal $(= $value:literal)?,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq)]
        pub(super) enum $list {
            $($word,)+
        }

        impl $list {
            pub const NAMES: &[&str] = &[$($name),+];

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$word),)+
                    _ => None,
                }
            }

            /// The word in use: `clear`, or `with = function`.
            pub fn example(self) -> &'static str {
                match self {
                    $(Self::$word => concat!($name $(, " = ", $value)?),)+
                }
            }
        }
    };
}

words! {
    /// A rule in `#[reset(...)]`.
    RuleWord {
        Required: "required",
        Template: "template",
        Clear: "clear",
        Nested: "nested",
        With: "with" = "function",
    }
}

words! {
    /// A word in `#[reset(...)]` that adjusts a rule.
    Modifier {
        MaxCapacity: "max_capacity" = "1024",
        ShrinkTo: "shrink_to" = "1024",
        ByRef: "by_ref",
        Parked: "parked" = "VALUE",
    }
}

impl Modifier {
    pub fn rule(self) -> RuleWord {
        match self {
            Self::MaxCapacity | Self::ShrinkTo => RuleWord::Clear,
            Self::ByRef | Self::Parked => RuleWord::Required,
        }
    }
}

words! {
    /// An option in `#[poolable(...)]`.
    OptionWord {
        OnSpawn: "on_spawn" = "Self::method",
        OnDespawn: "on_despawn" = "Self::method",
        Default: "default",
        Clone: "clone",
        KeepVariant: "keep_variant",
        Args: "args" = "Name",
        Crate: "crate" = "path::to::pool_core",
    }
}

/// Every word that `#[reset(...)]` takes.
pub(super) fn in_reset() -> Vec<&'static str> {
    [RuleWord::NAMES, Modifier::NAMES].concat()
}
