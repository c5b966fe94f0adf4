//! Arguments that every life of a type must be given.

use alloc::boxed::Box;

use crate::Poolable;

/// A type whose lives begin with arguments, so that a forgotten one is a compile error.
///
/// The derive implements it for a struct that has `#[reset(required)]` fields.
#[diagnostic::on_unimplemented(
    message = "`{Self}` takes no arguments: it has no `#[reset(required)]` field",
    label = "this form passes arguments",
    note = "use the `_with` form, or put `#[reset(required)]` on the fields that each life must be given"
)]
pub trait SpawnArgs: Poolable {
    /// What each life is given.
    type Args<'a>
    where
        Self: 'a;

    /// Stores the arguments in a freshly reset object.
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

/// Stops the build if `$object` needs arguments, and names the method to call `$instead`.
///
/// A macro, because rustc points at the caller of the function that holds the assertion. For the
/// same reason, a function that uses it must not call another that does.
macro_rules! forbid_required_fields {
    ($object:ty, $instead:literal) => {
        const {
            assert!(
                !<$object as $crate::Poolable>::NEEDS_ARGS,
                concat!(
                    "this type has `#[reset(required)]` fields, so each life needs its arguments; use `",
                    $instead,
                    "`"
                )
            )
        }
    };
}
pub(crate) use forbid_required_fields;
