//! What `pool!` needs beyond the public API.

use alloc::boxed::Box;

use crate::blueprint::{Blueprint, LocalBlueprint};
use crate::error::or_panic;
use crate::{Policy, Pool, Poolable};

/// Panics, and so stops the build, if the policy does not suit a `Pool`, or this `guard_pool`.
#[track_caller]
pub const fn check(policy: Policy, guard_pool: Option<&str>) {
    let checked = match guard_pool {
        Some(kind) => policy.check_for_guards(kind),
        None => policy.check(),
    };
    if let Err(problem) = checked {
        panic!("{}", problem.as_str());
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

/// Makes blueprints and pools. Called as `<Object as Build>::...`, every method gives the same error
/// for a type that is not `Poolable`, and rustc shows it once.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be pooled: it does not implement `Poolable`",
    label = "nothing says how to reset this type",
    note = "if it is your own struct or enum, put `#[derive(Poolable)]` on it, and a rule on each field",
    note = "if it is another crate's type, pool a struct of your own that holds it",
    note = "if it is a boxed slice, its elements need `Default` too",
    note = "if it is a factory's `Result` or `Option`, return the object itself: a factory cannot fail"
)]
pub trait Build: Sized {
    fn from_default<F: ?Sized>() -> Blueprint<Self, F>
    where
        Self: DefaultSource,
    {
        Blueprint::from_default()
    }

    fn from_template<F: ?Sized>(template: Self) -> Blueprint<Self, F>
    where
        Self: TemplateSource,
    {
        Blueprint::from_template(Box::new(template))
    }

    fn from_fn(factory: impl Fn() -> Self + Send + Sync + 'static) -> Blueprint<Self> {
        Blueprint::from_factory(Box::new(factory))
    }

    fn from_local_fn(factory: impl Fn() -> Self + 'static) -> LocalBlueprint<Self> {
        Blueprint::from_factory(Box::new(factory))
    }

    fn pool(name: &str, policy: Policy, blueprint: Blueprint<Self>) -> Pool<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: Poolable> Build for T {
    #[track_caller]
    fn pool(name: &str, policy: Policy, blueprint: Blueprint<T>) -> Pool<T> {
        or_panic(Pool::build(name, policy, blueprint))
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

#[cfg(feature = "std")]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_std {
    ($($item:tt)*) => { $($item)* };
}

#[cfg(not(feature = "std"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_std {
    ($($item:tt)*) => {
        ::core::compile_error!(
            "a `static` or `thread_local` pool needs the `std` feature of `pool-core`\n\
             help: enable that feature\n\
             help: or remove that word to declare a pool type, or make a pool with `LocalPool::new`"
        );
    };
}

pub use __require_std as require_std;
