//! Checks for your own tests.

mod debug_diff;

use alloc::format;
use core::fmt::Debug;

use crate::Poolable;

/// Asserts that nothing which `life` does to an object is still there in its next life.
///
/// The derive proves that every field has a rule, not that the rule is right. This covers the
/// rest: a wrong `#[keep]`, a `with` function that misses something, a hand-written `reset`.
///
/// It does what a pool would: builds an object with `make` (and a template, if the type uses one),
/// resets it, begins a life, runs `life` and `on_despawn`, and resets it again. So have `life` change
/// everything that a real life can. The cost is that of those calls and of formatting twice.
///
/// # Panics
///
/// If the object's `{:#?}` text differs between the two resets. The message names each field that
/// differs, with both values.
///
/// Only text is compared. What `Debug` omits is not checked. A rule that reads a clock or a counter is
/// reported, and so may be a hash map that a rule builds anew, which prints in another order.
///
/// # Example
///
/// ```should_panic
/// use pool_core::{Poolable, testing::assert_no_leak};
///
/// #[derive(Debug, Default, Poolable)]
/// struct Enemy {
///     #[reset = 100] health: u32,
///     #[keep] poisoned: bool, // wrong: the next enemy is born poisoned
/// }
///
/// // Panics with "`poisoned` was false, and is now true".
/// assert_no_leak(Enemy::default, |enemy| {
///     enemy.health = 0;
///     enemy.poisoned = true;
/// });
/// ```
#[track_caller]
pub fn assert_no_leak<T: Poolable + Debug>(make: impl Fn() -> T, life: impl FnOnce(&mut T)) {
    assert_no_leak_with(make, |_| {}, life);
}

/// Like [`assert_no_leak`], but runs `configure` before `on_spawn`, as a spawn does.
///
/// Use it when `on_spawn` reads what a spawn sets. For a type with required fields, have
/// `configure` call [`set_args`](crate::SpawnArgs::set_args).
///
/// # Panics
///
/// As [`assert_no_leak`] does.
///
/// # Example
///
/// ```should_panic
/// use pool_core::{Poolable, testing::assert_no_leak_with};
///
/// #[derive(Debug, Default, Poolable)]
/// #[poolable(on_spawn = Self::arm)]
/// struct Enemy {
///     #[reset] level: u32,
///     #[keep] armour: u32, // wrong: it builds up from life to life
/// }
///
/// impl Enemy {
///     fn arm(&mut self) {
///         self.armour += self.level;
///     }
/// }
///
/// // Panics with "`armour` was 0, and is now 3". At level 0 the leak would not show.
/// assert_no_leak_with(Enemy::default, |enemy| enemy.level = 3, |_| {});
/// ```
#[track_caller]
pub fn assert_no_leak_with<T: Poolable + Debug>(
    make: impl Fn() -> T,
    configure: impl FnOnce(&mut T),
    life: impl FnOnce(&mut T),
) {
    let template = T::USES_TEMPLATE.then(&make);
    let reset_and_print = |object: &mut T| {
        crate::life::reset(object, template.as_ref());
        format!("{object:#?}")
    };

    let mut object = make();
    let first = reset_and_print(&mut object);
    crate::life::begin(&mut object, configure);
    life(&mut object);
    object.on_despawn();
    let second = reset_and_print(&mut object);

    assert!(
        first == second,
        "`{}` leaks state into its next life:\n{}\n\
         Reset what is listed, or leave it alone in this test if it is kept on purpose.",
        core::any::type_name::<T>(),
        debug_diff::differences(&first, &second).join("\n"),
    );
}
