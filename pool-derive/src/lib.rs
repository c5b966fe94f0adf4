//! The macros of `pool-core`. Depend on that crate, which re-exports them.

#![warn(missing_docs)]

// Only this file touches `proc_macro`, so tests and the fuzzer can run the rest in process.
mod common;
mod pool;
mod poolable;
mod restorable;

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
/// Structs of every shape and enums work, with any generics. The manual describes
/// [each rule][rules], [the options][options] in `#[poolable(...)]`, and
/// [what the compiler cannot check][limits].
///
/// [rules]: ../pool_core/manual/rules/index.html#what-do-i-write-for-this-field
/// [options]: ../pool_core/manual/rules/index.html#options
/// [limits]: ../pool_core/manual/rules/index.html#what-the-compiler-cannot-check
#[doc = include_str!("poolable/reference.md")]
#[proc_macro_derive(Poolable, attributes(reset, keep, poolable))]
pub fn derive_poolable(item: TokenStream) -> TokenStream {
    poolable::run(item.into()).into()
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
    poolable::attribute::run(options.into(), item.into()).into()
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
/// them in order. The manual describes [each rule and option][world].
///
/// # The snapshot
///
/// It has the struct's visibility. Each field that is not skipped has one of the same name, order
/// and visibility there, so it is stored as a save struct written by hand would be.
///
/// It has only the generics that those fields name. The derive adds no bound, so write what the
/// rules need on the struct, such as `T: Poolable + Clone` for a `Pool<T>`. To derive serde's traits
/// for a generic snapshot, you may need `attr(serde(bound = "..."))`.
///
/// [world]: ../pool_core/manual/saving/index.html#a-whole-world
#[proc_macro_derive(Restorable, attributes(restore))]
pub fn derive_restorable(item: TokenStream) -> TokenStream {
    restorable::run(item.into()).into()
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
///     thread_local LINES<String>;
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
/// The manual describes [the four forms][forms] and [each option][options].
///
/// # Options
///
/// Those of the policy may not name a local, a generic parameter or `Self`; `name`, `template` and
/// `factory` may. `Double` and `Growth::Double` both work without an import. A pool takes a `template`,
/// for which `T` must be `Clone`, or a `factory`, not both. A factory cannot return a `Result`, so do
/// what can fail after the spawn.
///
/// # A declared type
///
/// It has `new()` and `Default`, if it has a `template` or `factory`, or `T` has a `Default`.
/// `from_template(t)` and `from_fn(f)` build it from other objects, with the same name and policy. It
/// also has the constant `POLICY`, `Debug`, `IntoIterator` for `&` and `&mut`, and `Into<Pool<T>>` for
/// `Pools::insert`. It is `Restorable` if `T` is `Clone`.
///
/// `cargo doc` shows it with every method of `Pool<T>`. In its bounds, `DefaultSource` means `Default`,
/// `TemplateSource` means `Clone`, and `PoolOf<Object = T>` says which type `T` is.
///
/// # A `static` or `thread_local`
///
/// Both need the `std` feature. A `static`'s `T` must be `Send + Sync`, and a `thread_local`'s need be
/// neither.
///
/// # Panics
///
/// Making the pool panics if a rule would lose a starting value, or the allocator refuses its storage.
/// A `static` or `thread_local` whose objects are refused builds them when they are acquired.
///
/// [forms]: ../pool_core/manual/declaring/index.html
/// [options]: ../pool_core/manual/declaring/index.html#options
#[proc_macro]
pub fn pool(tokens: TokenStream) -> TokenStream {
    pool::run(tokens.into()).into()
}
