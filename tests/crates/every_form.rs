//! Every rule, option and form, in syntax that every edition accepts. Each crate beside this
//! file compiles it under conditions of its own.

use alloc::string::String;
use alloc::vec::Vec;

use pool_core::restorable::Restorable;
use pool_core::{Pool, PoolVec, Poolable};

// Apart, because the editions sort these names differently.
use pool_core::{pool, poolable};

/// Uses the attribute macro.
#[poolable(default)]
#[derive(Clone, Copy, Debug)]
pub struct Part(#[reset = -1] pub i8, #[reset(template)] pub u8);

/// Cannot be borrowed from.
#[derive(Clone, Copy, Debug, Poolable)]
#[repr(C, packed)]
pub struct Packed(#[reset] pub u32, #[reset = "text"] pub &'static str);

/// Has no fields.
#[derive(Clone, Copy, Debug, Poolable)]
#[poolable(default)]
pub struct Unit;

/// Uses the derive.
#[derive(Clone, Debug, Poolable)]
#[poolable(default, on_spawn = Self::begin, on_despawn = Self::end)]
#[poolable(on_spawn_loaded = Self::begin)]
pub struct Every<'a, T> {
    #[reset = 1.5]
    literal: f32,
    #[reset(u8::MAX)]
    value: u8,
    #[reset(alloc::vec![1])]
    from_macro: Vec<u8>,
    #[reset = "text"]
    text: String,
    #[reset]
    plain: Option<&'a T>,
    #[reset]
    list: Vec<T>,
    #[reset(template)]
    copied: u8,
    #[reset(template)]
    copied_text: String,
    #[reset(clear)]
    cleared: String,
    #[reset(clear, max_capacity = 64)]
    capped: Vec<u8>,
    #[reset(nested)]
    part: Part,
    #[reset(with = |n| *n = 3)]
    closure: u8,
    #[reset(with = String::clear)]
    function: String,
    #[reset]
    _underscored: u8,
    #[keep]
    lives: u8,
}

impl<T> Every<'_, T> {
    const fn begin(&mut self) {
        self.lives += 1;
    }

    const fn end(&mut self) {
        self.lives += 10;
    }
}

/// Takes its arguments by value.
#[derive(Clone, Copy, Debug, Default, Poolable)]
pub struct Point {
    /// Has docs, which link to [`Self::y`].
    #[reset(required)]
    pub x: u8,
    /// Is parked at a value.
    #[reset(required, parked = 1)]
    pub y: u8,
}

/// Takes every kind of argument.
#[derive(Debug, Poolable)]
#[poolable(default, clone, args = Order)]
pub struct Whole<'a, T> {
    #[reset(required)]
    _source: Option<&'a T>,
    #[reset(required, by_ref)]
    name: String,
    #[reset(required, nested)]
    point: Point,
    #[reset(nested)]
    state: State<T>,
    #[reset(nested)]
    parts: PoolVec<Part>,
    #[reset(clear, max_capacity = 4)]
    points: PoolVec<Point>,
    #[reset(clear, shrink_to = 64)]
    shrunk: Vec<u8>,
    #[reset(nested, max_bytes = 4096)]
    bounded: PoolVec<Part>,
    #[reset(clear, max_bytes = 64)]
    measured: Vec<u8>,
}

/// Starts each life in one variant.
#[poolable(default, clone)]
#[derive(Debug)]
pub enum State<T> {
    /// Is reset, or built.
    #[reset]
    Start(#[reset = -1] i8, #[reset(nested)] Part, #[reset] Vec<T>),
    /// Is dropped.
    End(Vec<T>),
}

/// Keeps its variant.
#[derive(Copy, Debug, Poolable)]
#[poolable(keep_variant, clone)]
pub enum Kind {
    /// Has no fields.
    Unit,
    /// Has named ones.
    Named {
        /// Comes from the template.
        #[reset(template)]
        size: u8,
        /// Survives.
        #[keep]
        _id: u8,
    },
}

pool! {
    /// A public type.
    pub Declared<Every<'static, u8>> { max: 1, growth: Growth::Step(1), overflow: RecycleOldest }
    /// A type with a template.
    pub Parts<Part> { template: Part(0, 7), ordered: true, stable_id: 1 }
    /// A type with no source.
    pub Sourceless<Packed>;
}

/// Uses every rule and option of the other derive.
#[derive(Debug, Restorable)]
#[restore(derive(Clone), attr(derive(Debug)), snapshot = Save)]
pub struct World<'a, T: Poolable + Clone> {
    /// Has docs, which link to [`Self::frame`].
    #[restore(nested)]
    pub parts: Parts,
    #[restore(nested)]
    generic: Vec<Pool<T>>,
    /// Is copied.
    #[restore(clone, attr(doc(alias = "tick")))]
    pub frame: u8,
    #[restore(skip)]
    _title: &'a str,
}

/// Has a snapshot that derives nothing.
#[derive(Clone, Copy, Debug, Restorable)]
pub struct Clock {
    #[restore(clone)]
    frame: u8,
}

/// A value.
#[must_use]
pub fn value() -> Pool<Part> {
    pool!(<Part> { growth: Fixed, max: 2, factory: || Part(0, 8) })
}

#[test]
fn every_form_works() {
    let mut pool = Declared::new();
    let _first = pool.spawn_with(|every| every.list.push(1)).unwrap();
    let second = pool.spawn().unwrap();
    let every = pool.get(second).unwrap();
    assert_eq!((every.list.len(), every.part.0, every.lives), (0, -1, 12));
    assert_eq!((Parts::new().name(), value().max()), ("Parts", 2));
}

#[test]
fn every_argument_arrives() {
    let mut pool = pool!(<Whole<'static, u8>>);
    let order = Order {
        _source: None,
        name: "orc",
        point: PointArgs { x: 2, y: 3 },
    };
    let handle = pool.spawn_from(order).unwrap();
    let whole = pool.get(handle).unwrap();
    assert_eq!((whole.name.as_str(), whole.point.y), ("orc", 3));
    assert!(matches!(whole.state, State::Start(-1, ..)));
}

#[test]
fn a_world_is_restored() {
    let mut world = World {
        parts: Parts::new(),
        generic: alloc::vec![value()],
        frame: 1,
        _title: "arena",
    };
    let save = world.snapshot();
    world.frame += 1;
    let part = world.parts.spawn().unwrap();
    world.restore_with_hooks(&save).unwrap();
    assert_eq!((world.frame, world.parts.contains(part)), (1, false));
}
