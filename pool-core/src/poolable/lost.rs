//! The starting values that a new object's reset would throw away.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// The paths of the fields that hold such values. It allocates only once it has found one.
#[expect(
    missing_debug_implementations,
    reason = "only generated code holds one"
)]
pub struct LostValues(Vec<String>);

impl LostValues {
    pub(crate) const fn new() -> Self {
        Self(Vec::new())
    }

    #[cold]
    pub(crate) fn add(&mut self, path: String) {
        // Each element of an array has the same path.
        if !self.0.contains(&path) {
            self.0.push(path);
        }
    }

    /// Notes that the object itself, and not a field of it, loses its contents if it has any.
    pub(crate) fn add_unless(&mut self, is_empty: bool) {
        if !is_empty {
            self.add(String::new());
        }
    }

    /// Adds what `find` finds inside `field`.
    pub(crate) fn add_inside(&mut self, field: &str, find: impl FnOnce(&mut Self)) {
        let mut inside = Self::new();
        find(&mut inside);
        for path in inside.0 {
            let dot = if path.is_empty() { "" } else { "." };
            self.add(format!("{field}{dot}{path}"));
        }
    }

    /// What would be lost and the fix, if anything would.
    pub(crate) fn reason(mut self) -> Option<String> {
        self.0.first()?;
        self.0.retain(|path| !path.is_empty());
        let subject = match &self.0[..] {
            [] => {
                return Some(String::from(
                    "its collection starts with contents, and a reset clears it before the first \
                     life; build it empty, as `with_capacity` does, or pool a struct that holds it \
                     under `#[reset(template)]`",
                ));
            }
            [path] => format!("field `{path}` starts with a value that its rule does not give"),
            paths => format!(
                "fields `{}` start with values that their rules do not give",
                paths.join("`, `")
            ),
        };
        Some(format!(
            "{subject}; write `#[reset(template)]` to begin each life with the value from the \
             template, factory or `Default`, or put it in the rule, as `#[reset = VALUE]`; if no \
             life needs it, start the field at its type's default"
        ))
    }
}
