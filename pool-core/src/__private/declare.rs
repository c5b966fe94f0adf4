//! What `pool!` needs beyond the public API.

use core::convert::identity;

pub use crate::local::UnbuiltLocal;
use crate::message::Message;
#[cfg(feature = "std")]
pub use crate::shared::UnbuiltShared;
use crate::{Error, Policy, Pool, Poolable};

/// Why a policy was refused.
pub struct BadPolicy(Message);

impl BadPolicy {
    pub const fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

pub const fn check(policy: Policy) -> Option<BadPolicy> {
    problem(policy.check())
}

pub const fn check_shared(policy: Policy) -> Option<BadPolicy> {
    problem(policy.check_for_guards("SharedPool"))
}

pub const fn check_local(policy: Policy) -> Option<BadPolicy> {
    problem(policy.check_for_guards("LocalPool"))
}

const fn problem(checked: Result<(), Message>) -> Option<BadPolicy> {
    match checked {
        Ok(()) => None,
        Err(message) => Some(BadPolicy(message)),
    }
}

#[diagnostic::on_unimplemented(
    message = "this pool cannot build a `{Self}`: it has no `template` or `factory`, and the type has no `Default`",
    label = "nothing says how to build the objects",
    note = "give the pool `template: VALUE` or `factory: || VALUE`",
    note = "or, if the type is your own, implement `Default`, for example with `#[poolable(default)]`"
)]
pub trait DefaultSource: Default {}

#[diagnostic::do_not_recommend]
impl<T: Default> DefaultSource for T {}

#[diagnostic::on_unimplemented(
    message = "a pool with a `template` needs `{Self}` to implement `Clone`",
    label = "each object starts as a clone of the template",
    note = "give the pool `factory: || VALUE` instead, or derive `Clone` if the type is your own"
)]
pub trait TemplateSource: Clone {}

#[diagnostic::do_not_recommend]
impl<T: Clone> TemplateSource for T {}

/// Defines a trait with the constructors of `$pool`, whose results pass through `$finish`.
///
/// Called as `<Object as Trait>::...`, they all give the same error for a type that is not
/// `Poolable`, and rustc shows it once.
macro_rules! constructors {
    ($name:ident, $pool:ident, $finish:path $(, $factory_bound:ident)*) => {
        #[diagnostic::on_unimplemented(
            message = "`{Self}` cannot be pooled: it does not implement `Poolable`",
            label = "nothing says how to reset this type",
            note = "if it is your own struct or enum, put `#[derive(Poolable)]` on it, and a rule on each field",
            note = "if it is another crate's type, pool a struct of your own that holds it",
            note = "if it is a factory's `Result` or `Option`, return the object itself: a factory cannot fail"
        )]
        pub trait $name: Sized {
            fn from_default(name: &str, policy: Policy) -> $pool<Self>
            where
                Self: DefaultSource;

            fn from_template(name: &str, policy: Policy, template: Self) -> $pool<Self>
            where
                Self: TemplateSource;

            fn from_fn<F>(name: &str, policy: Policy, factory: F) -> $pool<Self>
            where
                F: Fn() -> Self $(+ $factory_bound)* + 'static;
        }

        #[diagnostic::do_not_recommend]
        impl<T: Poolable> $name for T {
            #[track_caller]
            fn from_default(name: &str, policy: Policy) -> $pool<T>
            where
                T: DefaultSource,
            {
                $finish($pool::new(name, policy))
            }

            #[track_caller]
            fn from_template(name: &str, policy: Policy, template: T) -> $pool<T>
            where
                T: TemplateSource,
            {
                $finish($pool::from_template(name, policy, template))
            }

            #[track_caller]
            fn from_fn<F>(name: &str, policy: Policy, factory: F) -> $pool<T>
            where
                F: Fn() -> T $(+ $factory_bound)* + 'static,
            {
                $finish($pool::from_fn(name, policy, factory))
            }
        }
    };
}

constructors!(Build, Pool, built, Send, Sync);
#[cfg(feature = "std")]
constructors!(BuildShared, UnbuiltShared, identity, Send, Sync);
constructors!(BuildLocal, UnbuiltLocal, identity);

/// The policy was checked at compile time, so only the allocator can have refused.
#[track_caller]
fn built<T>(pool: Result<Pool<T>, Error>) -> Pool<T> {
    match pool {
        Ok(pool) => pool,
        Err(error) => panic!("{error}"),
    }
}

/// Gives the `name` option its type.
#[inline]
pub fn name(name: &str) -> &str {
    name
}

/// Lets a bound name the type that a [`Pool`] holds. Users read of it in their own rustdoc.
pub trait PoolOf {
    type Object;
    fn as_pool(&self) -> &Pool<Self::Object>;
    fn as_pool_mut(&mut self) -> &mut Pool<Self::Object>;
}

impl<T> PoolOf for Pool<T> {
    type Object = T;

    #[inline]
    fn as_pool(&self) -> &Self {
        self
    }

    #[inline]
    fn as_pool_mut(&mut self) -> &mut Self {
        self
    }
}
