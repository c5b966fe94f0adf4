//! A pool refuses a starting value that its rules would throw away, and no other.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::io::Cursor;
use std::panic::{UnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;
use std::time::{Instant, SystemTime};

use glam::Vec3;
use pool_core::{Error, LocalPool, Policy, Pool, PoolVec, Poolable, Pools, SharedPool, pool};

/// The names in the reason for which a pool of `factory`'s objects is refused.
fn lost<T: Poolable + 'static>(factory: fn() -> T) -> Vec<String> {
    match Pool::from_fn("objects", Policy::new().max(1), factory) {
        Ok(_) => Vec::new(),
        Err(Error::InvalidTemplate { reason, .. }) => {
            let subject = reason.split(';').next().unwrap();
            let names = Vec::from_iter(subject.split('`').skip(1).step_by(2).map(String::from));
            if names.is_empty() {
                vec!["itself".into()]
            } else {
                names
            }
        }
        Err(other) => panic!("{other}"),
    }
}

const NOTHING: [&str; 0] = [];

/// Asserts whether a field with this rule and type may start at each value.
macro_rules! starts {
    ($(#[$rule:meta] $ty:ty: takes [$($passes:expr),+] $(refuses [$($refused:expr),+])?;)+) => {$({
        #[derive(Poolable)]
        #[allow(dead_code, reason = "some rules never read the field")]
        struct Object(#[$rule] $ty);
        $(assert_eq!(lost(|| Object($passes)), NOTHING, stringify!($rule $passes));)*
        $($(assert_eq!(lost(|| Object($refused)), ["0"], stringify!($rule $refused));)+)?
    })+};
}

#[test]
fn plain_reset_needs_the_default() {
    type Names = Vec<String>;
    starts! {
        #[reset] u32: takes [0] refuses [100];
        #[reset] f32: takes [0.0, -0.0, f32::NAN] refuses [1.0];
        #[reset] bool: takes [false] refuses [true];
        #[reset] char: takes ['\0'] refuses ['a'];
        #[reset] &'static str: takes [""] refuses ["orc"];
        #[reset] String: takes [String::with_capacity(9)] refuses ["orc".into()];
        #[reset] Cow<'static, str>: takes ["".into()] refuses ["orc".into()];
        #[reset] PathBuf: takes ["".into()] refuses ["orc".into()];
        #[reset] Names: takes [Vec::with_capacity(9)] refuses [vec![String::new()]];
        #[reset] Box<[u8]>: takes [[].into()] refuses [[0].into()];
        #[reset] HashMap<u8, u8>: takes [[].into()] refuses [[(0, 0)].into()];
        #[reset] BTreeSet<u8>: takes [[].into()] refuses [[0].into()];
        #[reset] Vec3: takes [Vec3::ZERO, Vec3::NAN] refuses [Vec3::ONE];
        #[reset] [f32; 2]: takes [[0.0; 2]] refuses [[0.0, 1.0]];
        #[reset] Option<u8>: takes [None] refuses [Some(0)];
        #[reset] Option<fn()>: takes [None];
        #[reset] Option<String>: takes [None, Some("not compared".into())];
    }
}

#[test]
fn a_constant_needs_the_default_or_itself() {
    const FULL: u32 = 100;
    const NONE: Vec<u8> = Vec::new();
    type Health = u32;
    starts! {
        #[reset = 100] u32: takes [0, 100] refuses [900];
        #[reset = 100] Health: takes [0, 100] refuses [900];
        #[reset(FULL / 2)] u32: takes [0, 50] refuses [100];
        #[reset(-1)] i8: takes [0, -1] refuses [1];
        #[reset = 0.1] f32: takes [0.0, 0.1, f32::NAN] refuses [0.2];
        #[reset(f32::NAN)] f32: takes [0.0, f32::NAN];
        #[reset = true] bool: takes [false, true];
        #[reset = false] bool: takes [false] refuses [true];
        #[reset = 'a'] char: takes ['\0', 'a'] refuses ['b'];
        #[reset = "idle"] &'static str: takes ["", "idle"] refuses ["busy"];
        #[reset = "idle"] String: takes ["".into(), "idle".into()] refuses ["busy".into()];
        #[reset(NONE)] Vec<u8>: takes [vec![]] refuses [vec![1]];
        #[reset(Vec3::ONE)] Vec3: takes [Vec3::ZERO, Vec3::X];
        #[reset(Instant::now)] fn() -> Instant: takes [Instant::now];
    }
}

#[test]
fn the_other_rules_take_any_value() {
    starts! {
        #[keep] u32: takes [7];
        #[reset(template)] u32: takes [7];
        #[reset(u32::pow(2, 3))] u32: takes [7];
        #[reset(with = |n| *n = 0)] u32: takes [7];
        #[reset(clear)] Vec<u8>: takes [vec![0; 9]];
    }

    #[derive(Poolable)]
    struct Spawned {
        #[reset(required)]
        level: u32,
        #[reset(required, parked = 1)]
        rank: u32,
    }
    assert_eq!(lost(|| Spawned { level: 7, rank: 7 }), NOTHING);
}

#[test]
fn a_generic_field_passes_unless_it_is_a_collection() {
    #[derive(Poolable)]
    struct Generic<T: Copy + PartialEq>(#[reset] T, #[reset] Option<T>, #[reset] Vec<T>);
    assert_eq!(lost(|| Generic(7, Some(7), vec![])), NOTHING);
    assert_eq!(lost(|| Generic(7, Some(7), vec![7])), ["2"]);
}

#[test]
fn a_default_that_varies_passes() {
    macro_rules! varying {
        ($($name:ident($ty:ty) = $value:expr;)+) => {$(
            #[derive(Clone, Copy, PartialEq)]
            struct $name($ty);
            impl Default for $name {
                fn default() -> Self {
                    Self($value)
                }
            }
        )+};
    }
    static NEXT: AtomicU32 = AtomicU32::new(0);
    varying! {
        Id(u32) = NEXT.fetch_add(1, Relaxed);
        Born(Instant) = Instant::now();
        Millis(u128) = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis();
        Coin(bool) = fastrand::bool();
    }
    #[derive(Clone, Default, Poolable)]
    struct Stamped(#[reset] Id, #[reset] Born, #[reset] Millis, #[reset] Coin);

    fastrand::seed(1);
    let template = Stamped::default();
    for _ in 0..20 {
        assert_eq!(lost(Stamped::default), NOTHING);
        assert!(Pool::from_template("old", Policy::new(), template.clone()).is_ok());
    }
}

#[test]
fn a_default_that_follows_the_rules_passes() {
    #[derive(Poolable)]
    #[poolable(default)]
    struct Derived(#[reset = 3] u8, #[reset = "idle"] String);
    #[derive(Poolable)]
    struct ByReset(#[reset = 3] u8, #[reset] u8, #[reset(nested)] Derived);
    impl Default for ByReset {
        fn default() -> Self {
            crate::reset(Self(9, 9, Derived(9, "busy".into())))
        }
    }
    assert_eq!(
        [lost(Derived::default), lost(ByReset::default)],
        [NOTHING; 2]
    );
}

#[derive(Clone, Debug, Poolable)]
struct Enemy {
    #[reset]
    health: u32,
}

impl Default for Enemy {
    fn default() -> Self {
        Self { health: 100 }
    }
}

#[test]
fn the_reason_names_each_field_through_whatever_holds_it() {
    #[derive(Default, Poolable)]
    struct Squad {
        #[reset(nested)]
        leader: Box<Mutex<Enemy>>,
        #[reset(nested)]
        pair: (String, RefCell<[Enemy; 2]>),
    }
    #[derive(Poolable)]
    #[poolable(keep_variant)]
    enum Army {
        Empty,
        Marching(#[reset] u8, #[reset(nested)] Squad),
    }
    assert_eq!(lost(|| Army::Empty), NOTHING);
    assert_eq!(
        lost(|| Army::Marching(1, Squad::default())),
        [
            "Marching.0",
            "Marching.1.leader.health",
            "Marching.1.pair.health"
        ]
    );

    #[derive(Poolable)]
    #[repr(C, packed)]
    struct Packed(
        #[reset] u8,
        #[reset = 2] u64,
        #[reset] [u32; 2],
        #[reset] String,
    );
    assert_eq!(lost(|| Packed(0, 2, [0; 2], String::new())), NOTHING);
    assert_eq!(
        lost(|| Packed(1, 1, [1; 2], String::new())),
        ["0", "1", "2"]
    );
}

#[test]
fn a_bare_collection_must_start_empty() {
    assert_eq!(lost(|| Vec::<u8>::with_capacity(4096)), NOTHING);
    assert_eq!(lost(|| vec![0_u8; 4096]), ["itself"]);
    assert_eq!(lost(|| Box::new(String::from("a"))), ["itself"]);
    assert_eq!(lost(|| Cursor::new(vec![0_u8; 9])), ["itself"]);
    assert_eq!(lost(|| bytes::BytesMut::zeroed(9)), ["itself"]);
    starts! { #[reset(nested)] Vec<u8>: takes [vec![]] refuses [vec![0]]; }
}

#[test]
fn a_containers_elements_pass() {
    let squad = || {
        let mut squad = PoolVec::<Enemy>::new();
        squad.push_with(|enemy| enemy.health = 9);
        squad
    };
    assert_eq!(lost(squad), NOTHING);
}

const REFUSAL: &str = "pool `Enemy` would lose a starting value: field `health` starts with a value \
    that its rule does not give; write `#[reset(template)]` to begin each life with the value from \
    the template, factory or `Default`, or put it in the rule, as `#[reset = VALUE]`; if no life \
    needs it, start the field at its type's default";

#[test]
fn every_constructor_returns_the_error() {
    let (policy, empty) = (Policy::new(), Policy::new().prewarm(0));
    let mut late = Pool::<Enemy>::new("Enemy", empty).unwrap();
    let errors = [
        Pool::<Enemy>::new("Enemy", policy).err(),
        Pool::from_template("Enemy", empty, Enemy::default()).err(),
        SharedPool::from_fn("Enemy", policy, Enemy::default).err(),
        SharedPool::from_template("Enemy", empty, Enemy::default()).err(),
        LocalPool::<Enemy>::new("Enemy", policy).err(),
        LocalPool::<Enemy>::new("Enemy", empty)
            .unwrap()
            .reserve(1)
            .err(),
        Pools::new().create("Enemy", empty, Enemy::default()).err(),
        late.reserve(1).err(),
    ];
    for error in errors {
        assert_eq!(error.unwrap().to_string(), REFUSAL);
    }
    assert_eq!((late.capacity(), late.built()), (0, 0));
}

#[track_caller]
fn panic_text<R>(work: impl FnOnce() -> R + UnwindSafe) -> String {
    let payload = catch_unwind(|| drop(work())).unwrap_err();
    *payload.downcast().unwrap()
}

#[test]
fn whatever_cannot_return_it_panics_every_time() {
    pool! {
        Enemies<Enemy> { name: "Enemy" }
        static EAGER<Enemy> { name: "Enemy", growth: Fixed, max: 1 }
        static LAZY<Enemy> { name: "Enemy", prewarm: 0, max: 1 }
        static CLONED<Enemy> { name: "Enemy", template: Enemy::default(), max: 1 }
        thread_local LOCAL<Enemy> { name: "Enemy", max: 1 }
    }
    let late = Mutex::new(pool!(<Enemy> { prewarm: 0, max: 1 }));
    for _ in 0..3 {
        let texts = [
            panic_text(|| pool!(<Enemy>)),
            panic_text(Enemies::new),
            panic_text(|| late.lock().unwrap_or_else(|it| it.into_inner()).spawn()),
            panic_text(|| EAGER.acquire()),
            panic_text(|| LAZY.acquire()),
            panic_text(|| CLONED.acquire()),
            panic_text(|| LOCAL.acquire()),
        ];
        assert_eq!(texts, [REFUSAL; 7]);
    }
    assert!(panic_text(Pool::<Enemy>::default).contains("field `health` starts with"));
}

#[test]
fn each_fix_gives_the_value() {
    #[derive(Poolable)]
    struct Fixed(#[reset(template)] u32, #[reset = 100] u32);
    let mut pool = pool!(<Fixed> { factory: || Fixed(100, 100) });
    let object = pool.spawn().unwrap();
    assert_eq!((pool[object].0, pool[object].1), (100, 100));
}

#[test]
fn large_values_are_compared_one_at_a_time() {
    #[derive(Clone, Copy, PartialEq)]
    struct Large([u8; 32 * 1024]);
    impl Default for Large {
        fn default() -> Self {
            LARGE
        }
    }
    const LARGE: Large = Large([0; 32 * 1024]);
    #[derive(Default, Poolable)]
    struct Row(
        #[reset] Large,
        #[reset] Large,
        #[reset(LARGE)] Large,
        #[reset(LARGE)] Large,
    );

    let build = || lost(|| Box::new(Row::default()));
    let small_stack = thread::Builder::new().stack_size(512 * 1024);
    assert_eq!(small_stack.spawn(build).unwrap().join().unwrap(), NOTHING);
}
