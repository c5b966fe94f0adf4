//! The macros of `pool-core`. Depend on that crate, which re-exports them.

#![warn(missing_docs)]

// Only this file touches `proc_macro`, so tests and the fuzzer can run the rest in process.
mod attribute;
mod common;
mod derive;
mod pool;
mod restore;

use proc_macro::TokenStream;

/// Implements `Poolable` from one rule on each field. A field with no rule does not compile.
///
/// ```
/// use pool_core::Poolable;
///
/// #[derive(Default, Poolable)]
/// struct Bullet {
///     #[reset = 3.0] lifetime: f32,
///     #[reset(-1)] owner: i32,
///     #[reset] hits: Vec<u32>,
///     #[keep] sprite: u32,
/// }
///
/// let mut bullet = Bullet { lifetime: 0.0, owner: 4, hits: vec![1, 2], sprite: 7 };
/// bullet.reset();
/// assert_eq!((bullet.lifetime, bullet.owner, bullet.sprite), (3.0, -1, 7));
/// assert!(bullet.hits.is_empty() && bullet.hits.capacity() >= 2);
/// ```
///
/// Structs of every shape and [enums](#enums) work, with any generics.
///
/// # Rules
///
/// | Rule | When a life begins, the field is |
/// | --- | --- |
/// | `#[reset]` | Its type's `Default`. `String`, `Vec`, `HashMap` and the like keep their buffer. |
/// | `#[reset = 3.0]` | That literal. A string literal suits `&str`, `Cow<str>` and `String`. |
/// | `#[reset(EXPR)]` | The value of any expression, evaluated when the last life ended. |
/// | `#[reset(required)]` | What the spawn [gave it](#required-fields). |
/// | `#[reset(template)]` | A clone of that field in the pool's template, or its `Default` if there is none. |
/// | `#[reset(clear)]` | Emptied by its own `clear()`. |
/// | `#[reset(clear, shrink_to = N)]` | Emptied, then cut down by its own `shrink_to(N)`. |
/// | `#[reset(clear, max_capacity = N)]` | Emptied, or replaced by its `Default` if its capacity is above `N`. |
/// | `#[reset(nested)]` | Reset by its own `Poolable`, whose hooks run too. A `PoolVec` or `PoolOption` parks its elements. |
/// | `#[reset(nested, max_bytes = N)]` | The same, or its `Default`, reset, if it would keep over `N` bytes of heap. It goes with `clear` too. |
/// | `#[reset(with = f)]` | Whatever the function or closure makes of it, through `&mut`. |
/// | `#[keep]` | Untouched. |
///
/// Rules run when a life ends, in the order of the fields, so a clock or an id belongs in
/// `required` or `on_spawn`. They may use `Self`, but not `self`. The compiler cannot tell whether
/// a `#[keep]` or a `with` function is right: `pool_core::testing::assert_no_leak` tests that.
///
/// # Required fields
///
/// A struct's `required` fields make up a second struct, `{Name}Args`, which each spawn must give.
/// The methods that take no arguments, such as `spawn`, then stop `cargo build`.
///
/// ```
/// use pool_core::{Poolable, pool};
///
/// #[derive(Default, Poolable)]
/// struct Enemy {
///     #[reset(required)] position: [f32; 2],
///     #[reset(required, by_ref)] name: String,
/// }
///
/// let mut enemies = pool!(<Enemy>);
/// let orc = enemies.spawn_from(EnemyArgs { position: [4.0, 2.0], name: "orc" })?;
/// assert_eq!(enemies[orc].name, "orc");
/// # Ok::<(), pool_core::Exhausted>(())
/// ```
///
/// | Rule | Each spawn gives | Between lives, the field is |
/// | --- | --- | --- |
/// | `#[reset(required)]` | The value | As `#[reset]` leaves it |
/// | `#[reset(required, by_ref)]` | A `&str`, `&[T]` or `&Path`, copied into the old buffer | The same |
/// | `#[reset(required, parked = EXPR)]` | The value, of a type with no `Default` or with rules of its own | `EXPR` |
/// | `#[reset(required, nested)]` | The field's own arguments | Reset by its rules |
///
/// # Enums
///
/// Put `#[reset]` on the variant that every life starts in, and rules on its fields alone. Or stay
/// in the last life's variant with `keep_variant`, and put rules on the fields of them all.
///
/// ```
/// use pool_core::Poolable;
///
/// #[derive(Debug, PartialEq, Poolable)]
/// enum Brain {
///     #[reset]
///     Idle { #[reset = 30] patience: u32 },
///     Chasing(u32),
/// }
///
/// #[derive(Debug, PartialEq, Poolable)]
/// #[poolable(keep_variant)]
/// enum Weapon {
///     Bow { #[reset = 12] arrows: u32 },
///     Wand { #[reset = 50] mana: u32 },
/// }
///
/// let mut both = (Brain::Chasing(7), Weapon::Wand { mana: 0 });
/// both.reset();
/// assert_eq!(both, (Brain::Idle { patience: 30 }, Weapon::Wand { mana: 50 }));
/// ```
///
/// # Options
///
/// | In `#[poolable(...)]`, below the derive | Effect |
/// | --- | --- |
/// | `on_spawn = path` | Calls that `fn(&mut Self)` when a life begins. |
/// | `on_despawn = path` | Calls it when a life ends, before the reset. |
/// | `default` | Also implements `Default`, from the rules. |
/// | `clone` | Also implements `Clone`, with a `clone_from` that reuses each field's buffers. |
/// | `keep_variant` | An enum stays in the last life's variant. |
/// | `args = Name` | Names the struct of arguments. |
/// | `crate = path` | Finds `pool_core` there, when it is renamed or re-exported. |
#[proc_macro_derive(Poolable, attributes(reset, keep, poolable))]
pub fn derive_poolable(item: TokenStream) -> TokenStream {
    derive::run(item.into()).into()
}

/// Like [`#[derive(Poolable)]`](macro@Poolable), but `#[reset = ...]` takes any expression.
///
/// Under a derive, Rust allows only an unsuffixed literal after `=`. Write this in place of the
/// derive: it rewrites `#[reset = EXPR]` as `#[reset(EXPR)]`, inside `cfg_attr` too, and then
/// applies the derive. It takes the same options.
///
/// ```
/// use pool_core::poolable;
///
/// #[poolable(default)]
/// #[derive(Debug, PartialEq)]
/// struct Cursor {
///     #[reset = -1] line: i32,
///     #[reset = Some('>')] prompt: Option<char>,
/// }
///
/// assert_eq!(Cursor::default(), Cursor { line: -1, prompt: Some('>') });
/// ```
#[proc_macro_attribute]
pub fn poolable(options: TokenStream, item: TokenStream) -> TokenStream {
    attribute::run(options.into(), item.into()).into()
}

/// Implements `Restorable` from one rule on each field, and declares the struct `{Name}Snapshot`. A
/// field with no rule does not compile, so no pool is left out of a save or a rollback.
///
/// ```
/// use pool_core::pool;
/// use pool_core::restorable::Restorable;
///
/// pool! { Names<String>; }
///
/// #[derive(Default, Restorable)]
/// #[restore(derive(Clone, Debug))]
/// struct World {
///     #[restore(nested)] names: Names,
///     #[restore(clone)] frame: u32,
///     #[restore(skip)] rollbacks: u32,
/// }
///
/// let mut world = World::default();
/// let saved: WorldSnapshot = world.snapshot();
/// world.names.spawn()?;
/// (world.frame, world.rollbacks) = (1, 1);
///
/// world.restore(&saved)?;
/// assert_eq!((world.names.len(), world.frame, world.rollbacks), (0, 0, 1));
/// # Ok::<(), pool_core::Error>(())
/// ```
///
/// It takes a struct with named fields. A restore first prepares every field, and then restores
/// them in order.
///
/// # Rules
///
/// | Rule | The field is | The snapshot holds |
/// | --- | --- | --- |
/// | `#[restore(nested)]` | A pool, or another `Restorable` | Its snapshot |
/// | `#[restore(clone)]` | Copied with `clone_from` | A clone |
/// | `#[restore(skip)]` | Left alone on purpose | Nothing |
///
/// Beside a rule, `attr(...)` puts attributes on the snapshot's field, as in
/// `#[restore(clone, attr(serde(default)))]`.
///
/// # Options
///
/// | In `#[restore(...)]`, below the derive | Effect |
/// | --- | --- |
/// | `derive(Clone, Serialize)` | Derives those traits for the snapshot. |
/// | `attr(serde(default))` | Puts those attributes on the snapshot. |
/// | `snapshot = Name` | Names the snapshot. |
/// | `crate = path` | Finds `pool_core` there, when it is renamed or re-exported. |
///
/// # The snapshot
///
/// It has the struct's visibility. Each field that is not skipped has one of the same name, order
/// and visibility there, so it is stored as a save struct written by hand would be.
///
/// It has only the generics that those fields name. The derive adds no bound, so write what the
/// rules need on the struct, such as `T: Poolable + Clone` for a `Pool<T>`. To derive serde's traits
/// for a generic snapshot, you may need `attr(serde(bound = "..."))`.
#[proc_macro_derive(Restorable, attributes(restore))]
pub fn derive_restorable(item: TokenStream) -> TokenStream {
    restore::run(item.into()).into()
}

/// Makes a pool, or declares a pool type, a static pool or a pool for each thread. A bad policy
/// fails `cargo check`.
///
/// ```
/// use pool_core::{Pool, Poolable, pool};
///
/// #[derive(Default, Poolable)]
/// struct Bullet {
///     #[reset = 3.0] lifetime: f32,
/// }
///
/// pool! {
///     /// A type that derefs to `Pool<Bullet>`.
///     Bullets<Bullet> { prewarm: 64, growth: Double, max: 512 }
///     /// A `StaticPool`, which derefs to `SharedPool<Vec<u8>>` and prewarms on first use.
///     static BUFFERS<Vec<u8>> { max: 64, factory: || Vec::with_capacity(4096) }
///     /// A `ThreadLocalPool`: a `LocalPool<String>` for each thread that uses it.
///     thread_local LINES<String> { max: 1024, max_idle: 128 }
/// }
///
/// let mut bullets = Bullets::new();
/// let shot = bullets.spawn()?;
/// assert_eq!(bullets[shot].lifetime, 3.0);
/// assert!(BUFFERS.acquire()?.capacity() >= 4096);
/// LINES.acquire()?.push_str("hello");
/// assert_eq!(LINES.with(|pool| pool.stats().peak), 1);
///
/// let lines: Pool<String> = pool!(<String> { prewarm: 3, growth: Fixed });
/// assert_eq!(lines.max(), 3);
/// # Ok::<(), pool_core::Exhausted>(())
/// ```
///
/// # Options
///
/// | Option | Default | Meaning |
/// | --- | --- | --- |
/// | `prewarm` | The least of 16, `max` and `max_idle` | Objects built at once. |
/// | `growth` | `Double` | `Fixed`, `Linear`, `Step(n)` or `Double`. |
/// | `max` | 256 | The cap on all objects, live and parked. |
/// | `max_idle` | No limit | The parked objects to keep; a life that ends beyond it drops its object. |
/// | `overflow` | `Refuse` | At the cap: `Refuse`, or `RecycleOldest`. |
/// | `ordered` | `false` | Tracks spawn order. |
/// | `stable_id` | None | A `u16` that makes handles the same on every run, so that they can be saved. |
/// | `name` | The declared name, else the type | Shown in errors and logs. |
/// | `template` or `factory` | `T::default()` | A value to clone, or a function to call, for each object. |
/// | `crate` | `::pool_core` | The crate's path, when it is renamed or re-exported. |
///
/// The first seven are those of `Policy`, as constant expressions. For values known only at run
/// time, call a constructor such as `Pool::new`. `max_idle` is only for a `static` or a
/// `thread_local`. Those two need the `std` feature, and refuse `RecycleOldest`, `ordered` and
/// `stable_id`.
///
/// # A declared type
///
/// It has `new()`, `Default`, `from_template(t)`, `from_fn(f)`, the constant `POLICY`, `Debug`,
/// `Deref` and `DerefMut` to `Pool<T>`, `Into<Pool<T>>`, and `IntoIterator` for `&` and `&mut`.
/// Visibility, docs and attributes pass through.
///
/// # A `thread_local`
///
/// Each thread gets its own `LocalPool`, made on its first use, so neither the objects nor the
/// factory need be `Send`. `acquire`, `acquire_with` and `acquire_from` give an `OwnedLocalPooled`,
/// and `with(|pool| ...)` lends the `&Rc<LocalPool<T>>`. Once an exiting thread's pool is gone, an
/// acquire is refused and `with` panics.
///
/// # Panics
///
/// Making the pool panics if the allocator refuses its storage. A `static` or `thread_local` whose
/// objects are refused builds them when they are acquired.
#[proc_macro]
pub fn pool(tokens: TokenStream) -> TokenStream {
    pool::run(tokens.into()).into()
}
