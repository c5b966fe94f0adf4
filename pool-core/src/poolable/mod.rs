//! The trait that pooled objects implement, and its implementations for other people's types.

mod collections;
pub(crate) mod load;
mod lost;
mod other_crates;
mod wrappers;

use alloc::boxed::Box;

use self::load::Load;
pub use self::lost::LostValues;

/// An object that can be made as good as new, so that a pool may hand it out again.
///
/// Derive it: the derive demands a rule on every field, so none can be forgotten.
///
/// An object is built once, reset, then lives many times, and is dropped once. Each life is:
/// [`before_spawn`](Self::before_spawn) → configure closure → [`on_spawn`](Self::on_spawn) → live →
/// [`on_despawn`](Self::on_despawn) → reset → parked. Because a new object is reset too, its first
/// life starts like its thousandth.
///
/// # Standard types
///
/// | Types | A reset |
/// | --- | --- |
/// | `String`, `PathBuf`, `OsString`, `Vec`, `VecDeque`, `BinaryHeap`, `HashMap`, `HashSet` | Clears it, and keeps its allocation |
/// | `BTreeMap`, `BTreeSet`, `LinkedList` | Clears it, which frees its nodes: each life allocates again |
/// | `Box<T>`, `[T; N]`, tuples of up to 8, `RefCell<T>` | Resets each part, and the hooks reach them too |
/// | `[T]`, if `T: Default` | The same. In a `Box`, it also returns to the template's length |
/// | `io::Cursor<T>` | The same, and returns to position 0 |
/// | `Mutex<T>`, `RwLock<T>` | The same, and clears poison. Only a template is ever locked |
///
/// Clearing drops the elements, with their buffers and without their hooks; a
/// [`PoolVec`](crate::PoolVec) reuses them. `Option<T>` is not `Poolable`, since whether it is
/// `Some` would leak into the next life: use a [`PoolOption`](crate::PoolOption).
///
/// # Other crates' types
///
/// | Feature | Types | A reset |
/// | --- | --- | --- |
/// | `bytes` | `BytesMut` | Clears it, and keeps its allocation |
/// | `smallvec` | `SmallVec` | The same |
/// | `indexmap` | `IndexMap`, `IndexSet` | The same |
/// | `bumpalo` | `Bump` | Keeps its last chunk, and its allocation limit |
///
/// Give such a field `#[reset(nested)]`. Plain `#[reset]` replaces it with its default, whichever
/// features are on. With `smallvec`, `list.reset()` is this reset, and not that of the slice which the
/// list derefs to: to reset each element, write `list[..].reset()`.
///
/// # Trait objects
///
/// There is no `dyn Poolable`, so with `trait Brain: Poolable`, `dyn Brain` does not compile: rustc
/// blames `USES_TEMPLATE`. A pool reuses an object as the type that it is, so do one of these:
///
/// - Make the kinds variants of an enum with `#[poolable(keep_variant)]`, and give each kind's pool a
///   template or factory. One function still updates them all.
/// - Give each kind a type and a pool. Let `Brain` not extend `Poolable`, and borrow the objects as
///   `&mut dyn Brain`.
///
/// # Example
///
/// By hand, destructure `self`, so that a new field still stops the build:
///
/// ```
/// use pool_core::Poolable;
///
/// struct Cursor {
///     line: u32,
///     text: String,
/// }
///
/// impl Poolable for Cursor {
///     fn reset(&mut self) {
///         let Self { line, text } = self;
///         *line = 1;
///         text.clear();
///     }
/// }
///
/// let mut cursor = Cursor { line: 9, text: "old".into() };
/// cursor.reset();
/// assert_eq!((cursor.line, cursor.text.as_str()), (1, ""));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be pooled: it does not implement `Poolable`",
    label = "nothing says how to reset this type",
    note = "if it is your own struct or enum, put `#[derive(Poolable)]` on it, and a rule on each field",
    note = "if it is another crate's type, pool a struct of your own that holds it",
    note = "the features `bytes`, `smallvec`, `indexmap` and `bumpalo` make those crates' collections `Poolable`",
    note = "if it is a factory's `Result` or `Option`, return the object itself: a factory cannot fail"
)]
pub trait Poolable {
    /// Whether a pool resets with [`reset_from`](Self::reset_from) and not [`reset`](Self::reset).
    const USES_TEMPLATE: bool = false; // For `dyn`, see "Trait objects" in this trait's docs.

    /// Whether each life must be given [arguments](crate::SpawnArgs). If so, only `spawn_from` and
    /// the other `_from` methods build. A hand-written wrapper should forward it.
    const NEEDS_ARGS: bool = false;

    /// False only if `before_spawn` does nothing, which saves `decode` a call for each element.
    #[doc(hidden)]
    const __HAS_BEFORE_SPAWN: bool = true;

    /// False only if `__swap_skipped` does nothing, which saves a load a second copy of each object.
    #[doc(hidden)]
    const __HAS_SKIPPED: bool = false;

    /// False only if a reset overwrites every field and calls no function from a rule. A restore may
    /// then copy over parked objects, and reset them.
    #[doc(hidden)]
    const __KEEPS_STATE: bool = true;

    /// The error for a `decode` that skips this whole object, if the pool or a spawn sets a field of it.
    #[doc(hidden)]
    const __IF_SKIPPED: &str = "";

    /// Removes every trace of the last life, keeping allocations where it can.
    ///
    /// It also runs on contents whose life never began, so it should run no hook: on a container,
    /// call `reset` and not `clear`.
    fn reset(&mut self);

    /// Like [`reset`](Self::reset), but may take values from the pool's template.
    fn reset_from(&mut self, template: &Self) {
        let _ = template;
        self.reset();
    }

    /// Runs first when a life begins, before its arguments and the configure closure. The derive
    /// computes [the values that call something](crate::manual::rules#a-computed-value) here.
    ///
    /// `decode` calls it too, and a restore does not. An implementation written by hand should
    /// forward it to the objects that it holds.
    fn before_spawn(&mut self) {}

    /// Runs when a life begins, after the configure closure.
    fn on_spawn(&mut self) {}

    /// Runs in place of [`on_spawn`](Self::on_spawn) when a life begins with contents that arrived
    /// whole, by a restore, a clone or serde. It also reaches each element of the object's
    /// containers, at any depth, before their owner.
    ///
    /// The derive forwards it to `nested` and `clear` fields, and so do the containers and the standard
    /// wrappers to what they hold. An implementation written by hand must too. It calls `on_spawn` by
    /// default, so `on_spawn` must not call it.
    ///
    /// # Panics
    ///
    /// If the type was derived with the option `on_spawn` and without
    /// [`on_spawn_loaded`](crate::manual::rules#options). A load that the build can see stops it instead.
    fn on_spawn_loaded(&mut self) {
        self.on_spawn();
    }

    /// Runs when a life ends, before the reset, with the object's state still intact.
    fn on_despawn(&mut self) {}

    /// The bytes of heap that an object holds after its reset, which is what `max_bytes` and
    /// [`max_idle_bytes`](crate::Policy::max_idle_bytes) limit.
    ///
    /// The implementations in this crate are right to within a factor of two. The derive adds up
    /// its `nested` fields, its `clear` fields that are `Poolable`, the standard collections and the
    /// containers. It cannot see:
    ///
    /// | What | Do |
    /// | --- | --- |
    /// | Any other field, such as another crate's collection, or a kept struct or `Option` | Give it `nested` or `clear` and turn on its feature, or give it a limit of its own. |
    /// | Inside a hand-written `Poolable` | Implement this method, which gives 0 by default. |
    /// | In a collection that `#[keep]` or `with` leaves full: what its elements hold, and the room of removed keys | Bound it in a `with` function. |
    /// | A `BytesMut`'s buffer, until its next life, if a half that was split off outlives this one | Drop that half before the life ends. |
    ///
    /// An implementation must leave the object's value as it is, and give the same answer for as
    /// long as the object is parked, since containers remember it. It has no `self`, so that it
    /// hides no method of yours: call `Poolable::retained_bytes(&mut object)`.
    #[inline]
    fn retained_bytes(this: &mut Self) -> usize {
        let _ = this;
        0
    }

    /// Lists the starting values that a reset of this new object would throw away.
    #[doc(hidden)]
    #[inline]
    fn __find_lost(_this: &Self, _lost: &mut LostValues) {}

    /// `on_spawn_loaded`, which stops the build if the type does not suit this load.
    #[doc(hidden)]
    #[inline]
    fn __begin_loaded<L: Load>(&mut self) {
        load::refuse_if_skipped::<L, Self>();
        self.on_spawn_loaded();
    }

    /// Swaps the fields that serde skips, where both objects have them.
    #[doc(hidden)]
    #[inline]
    fn __swap_skipped(&mut self, _other: &mut Self) {}

    /// `reset_from` for an object in a `Box`, where a slice can change its length.
    #[doc(hidden)]
    #[inline]
    fn __reset_boxed(this: &mut Box<Self>, template: &Self) {
        Self::reset_from(this, template);
    }
}
