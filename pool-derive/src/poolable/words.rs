//! Every word that the derive knows.

use proc_macro2::Ident;

use crate::common::words::{Words, words};

words! {
    /// The attribute that holds a rule.
    AttributeWord, |word| format!("#[{}]", word.example()), {
        /// Says what the field is when a life begins.
        ///
        /// Alone, it gives the type's `Default`; `String`, `Vec` and the like keep their buffer. It
        /// also takes a value, as in `#[reset = 3.0]` or `#[reset(-1)]`, or a rule such as `nested`.
        /// A value that calls something is computed as each life begins.
        /// On a variant, it starts every life in that variant.
        Reset: "reset",
        /// Leaves the field untouched, so that it survives from one life to the next.
        Keep: "keep",
    }
}

words! {
    /// A rule in `#[reset(...)]`.
    RuleWord, |word| format!("#[reset({})]", word.example()), {
        /// Every spawn must give this field, in the struct `{Name}Args` that `spawn_from` and
        /// `acquire_from` take. Goes with `by_ref`, `parked` or `nested`.
        Required: "required",
        /// Clones the field from the pool's template, or takes its `Default` if there is none.
        Template: "template",
        /// Empties the field with its own `clear()`. `shrink_to`, `max_capacity` or `max_bytes`
        /// limits the memory that it keeps.
        Clear: "clear",
        /// Resets the field by its own `Poolable`, whose hooks run too. A `PoolVec` or `PoolOption`
        /// parks its elements. `max_bytes` limits the memory that it keeps. After `required`, each
        /// spawn gives the field's own arguments.
        Nested: "nested",
        /// Calls a function or closure with `&mut` the field. It must return nothing.
        With: "with" = "function",
    }
}

words! {
    /// A word in `#[reset(...)]` that adjusts a rule.
    Modifier, |word| format!("#[reset({})]", word.after_rule()), {
        /// Replaces the field with its `Default` if its capacity is above this constant, which
        /// frees all of its memory.
        MaxCapacity: "max_capacity" = "1024",
        /// Replaces the field with its `Default` if, after its reset, it holds more bytes of heap
        /// than this constant, at any depth. The field must be `Poolable`.
        MaxBytes: "max_bytes" = "65536",
        /// Cuts the emptied field down to about this capacity, with its own `shrink_to`.
        ShrinkTo: "shrink_to" = "1024",
        /// Each spawn gives a borrow, such as `&str`, `&[T]` or `&Path`, which is copied into the
        /// field's old buffer.
        ByRef: "by_ref",
        /// The field's value between lives, for a type with no `Default` or with rules of its own.
        /// No life sees it.
        Parked: "parked" = "VALUE",
    }
}

impl Modifier {
    /// `clear, max_capacity = 1024`.
    fn after_rule(self) -> String {
        format!("{}, {}", self.rules()[0].example(), self.example())
    }

    /// The rules that it goes with.
    pub fn rules(self) -> &'static [RuleWord] {
        match self {
            Self::MaxCapacity | Self::ShrinkTo => &[RuleWord::Clear],
            Self::MaxBytes => &[RuleWord::Nested, RuleWord::Clear],
            Self::ByRef | Self::Parked => &[RuleWord::Required],
        }
    }
}

words! {
    /// An option in `#[poolable(...)]`.
    OptionWord, |word| format!("#[poolable({})]", word.example()), {
        /// Calls this `fn(&mut Self)` when a life begins, after the object is configured.
        OnSpawn: "on_spawn" = "Self::method",
        /// Calls this `fn(&mut Self)` in place of `on_spawn` when a life arrives whole, from a save or
        /// a message. `on_spawn_loaded = skip` calls nothing.
        OnSpawnLoaded: "on_spawn_loaded" = "Self::method",
        /// Calls this `fn(&mut Self)` when a life ends, before the reset.
        OnDespawn: "on_despawn" = "Self::method",
        /// Also implements `Default`, from the rules.
        Default: "default",
        /// Also implements `Clone`, with a `clone_from` that reuses each field's buffers.
        Clone: "clone",
        /// An enum stays in the last life's variant. Every field of every variant has a rule.
        KeepVariant: "keep_variant",
        /// Names the struct of the `required` fields, in place of `{Name}Args`.
        Args: "args" = "Name",
        /// The path of `pool_core`, when it is renamed or re-exported.
        Crate: "crate" = "path::to::pool_core",
    }
}

words! {
    /// What `on_spawn_loaded` takes in place of a path.
    LoadWord, |word| format!("#[poolable(on_spawn_loaded = {})]", word.example()), {
        /// A life that arrives whole needs no hook. Its fields' own hooks still run.
        Skip: "skip",
    }
}

/// Every word that `#[reset(...)]` takes.
pub(super) fn in_reset() -> Vec<&'static str> {
    [RuleWord::NAMES, Modifier::NAMES].concat()
}

/// The word of `#[reset(...)]` that `name` spells with capitals, as `Clear` or `ByRef` do.
pub(super) fn miscased(name: &Ident) -> Option<&'static str> {
    let letters = |word: &str| word.replace('_', "").to_lowercase();
    let name = name.to_string();
    let mut words = in_reset()
        .into_iter()
        .filter(|_| name.contains(char::is_uppercase));
    words.find(|word| letters(word) == letters(&name))
}
