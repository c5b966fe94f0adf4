//! Arguments that every life of a type must be given.

use alloc::boxed::Box;

use crate::Poolable;

/// A type whose lives begin with arguments, so that a forgotten one is a compile error.
///
/// The derive implements it for a struct that has `#[reset(required)]` fields, and writes a struct
/// of those fields, named `{Name}Args`. Such a type's lives begin with
/// [`spawn_from`](crate::Pool::spawn_from) or another `_from` method. The others stop `cargo build`,
/// though not `cargo check`.
///
/// # Example
///
/// ```
/// use pool_core::{Poolable, pool};
///
/// #[derive(Default, Poolable)]
/// struct Label {
///     #[reset(required)] position: [f32; 2],
///     #[reset(required, by_ref)] text: String,
///     #[reset = 1.0] opacity: f32,
/// }
///
/// let mut labels = pool!(<Label>);
/// let hit = labels.spawn_from(LabelArgs { position: [4.0, 2.0], text: "-12" })?;
/// assert_eq!((labels[hit].text.as_str(), labels[hit].opacity), ("-12", 1.0));
/// # Ok::<(), pool_core::Exhausted>(())
/// ```
///
/// To implement it by hand, also set [`Poolable::NEEDS_ARGS`], or the other methods still build.
#[diagnostic::on_unimplemented(
    message = "`{Self}` takes no arguments: it has no `#[reset(required)]` field",
    label = "this passes arguments",
    note = "put `#[reset(required)]` on the fields that each life must be given",
    note = "or do without: use the `_with` form of a method, and plain `#[reset(nested)]` on a field",
    note = "arguments pass through a `Box`, but not an array, tuple or lock; hold several such objects in a `PoolVec`"
)]
pub trait SpawnArgs: Poolable {
    /// What each life is given.
    type Args<'a>
    where
        Self: 'a;

    /// Stores the arguments in a freshly reset object.
    ///
    /// Any code that can see the `Args` type can call it at any time, and so write a private
    /// `required` field.
    fn set_args<'a>(&mut self, args: Self::Args<'a>)
    where
        Self: 'a;
}

impl<T: SpawnArgs + ?Sized> SpawnArgs for Box<T> {
    type Args<'a>
        = T::Args<'a>
    where
        Self: 'a;

    #[inline]
    fn set_args<'a>(&mut self, args: Self::Args<'a>)
    where
        Self: 'a,
    {
        T::set_args(self, args);
    }
}

/// Stops the build if `$object` needs arguments, and names the method to call `$instead`, or its
/// `$with` form that takes a closure too.
///
/// A macro, because rustc points at the caller of the function that holds the assertion. For the
/// same reason, a function that uses it must not call another that does.
macro_rules! forbid_required_fields {
    ($object:ty, $instead:literal $(, $with:literal)?) => {
        const {
            assert!(
                !<$object as $crate::Poolable>::NEEDS_ARGS,
                concat!(
                    "this type has `#[reset(required)]` fields, so each life needs its arguments; use `",
                    $instead,
                    "`",
                    $(", or `", $with, "` to keep the closure",)?
                )
            )
        }
    };
}
pub(crate) use forbid_required_fields;
