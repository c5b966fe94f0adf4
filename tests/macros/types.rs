//! A declared type.

use pool_core::{Growth, Policy, Pool, pool};

use crate::{Enemy, Socket};

pool! {
    /// More visible than the type that it holds.
    pub Enemies<Enemy> { prewarm: 2, growth: Linear, max: 4 }
    Defaults<Enemy>;
    Orcs<Enemy> { name: "orcs", template: Enemy { health: 30 } };
    Ports<Socket> { factory: || Socket(80) }
    Sockets<Socket> {}
    r#Raw<Vec<Vec<u8>>>
}

#[test]
fn has_its_policy_and_its_name() {
    let policy = Policy::new().prewarm(2).growth(Growth::Linear).max(4);
    assert_eq!([Enemies::POLICY, Enemies::new().policy()], [policy; 2]);
    assert_eq!(Defaults::POLICY, Policy::new());
    assert_eq!(
        [
            Defaults::default().name(),
            Orcs::new().name(),
            Raw::new().name()
        ],
        ["Defaults", "orcs", "Raw"]
    );
}

#[test]
fn derefs_to_its_pool() {
    let mut enemies = Enemies::new();
    let enemy = enemies.spawn_with(|enemy| enemy.health = 5).unwrap();
    enemies[enemy].health += 1;
    assert_eq!((enemies[enemy].health, enemies.capacity()), (6, 2));
}

#[test]
fn builds_from_its_declared_source() {
    let (mut orcs, mut ports) = (Orcs::default(), Ports::new());
    let (orc, port) = (orcs.spawn().unwrap(), ports.spawn().unwrap());
    assert_eq!((orcs[orc].health, ports[port].0), (30, 80));
}

#[test]
fn builds_from_another_source_under_the_same_name_and_policy() {
    let mut trolls = Orcs::from_template(Enemy { health: 90 });
    let troll = trolls.spawn().unwrap();
    assert_eq!((trolls[troll].health, trolls.name()), (90, "orcs"));
    assert_eq!(Enemies::from_fn(Enemy::default).policy(), Enemies::POLICY);
}

#[test]
fn needs_no_default_and_no_source() {
    let mut sockets = Sockets::from_fn(|| Socket(443));
    let socket = sockets.spawn().unwrap();
    assert_eq!(sockets[socket], Socket(443));
}

#[test]
fn iterates_by_reference() {
    let mut enemies = Enemies::new();
    let spawned = enemies.spawn().unwrap();
    for (_, enemy) in &mut enemies {
        enemy.health = 7;
    }
    assert_eq!(Vec::from_iter(&enemies), [(spawned, &Enemy { health: 7 })]);
}

#[test]
fn converts_into_and_prints_as_its_pool() {
    let mut enemies = Enemies::new();
    let enemy = enemies.spawn().unwrap();
    let printed = format!("{enemies:?}");
    let pool: Pool<Enemy> = enemies.into();
    assert!(pool.contains(enemy));
    assert_eq!(printed, format!("{pool:?}"));
}

#[test]
fn its_own_parameters_capture_no_name_of_the_users() {
    type T = String;
    macro_rules! hidden {
        () => {
            T
        };
    }
    pool! {
        Named<T>;
        Raw<r#T>;
        Expanded<hidden!()>;
        Callbacks<Vec<for<'a> fn(&'a str)>>;
    }
    mod inner {
        pool_core::pool! { pub T<String>; }
    }
    let pools: [&Pool<String>; 4] = [
        &Named::new(),
        &Raw::new(),
        &Expanded::new(),
        &inner::T::new(),
    ];
    assert_eq!(pools.map(Pool::name), ["Named", "Raw", "Expanded", "T"]);
    assert_eq!(Vec::from_iter(&Callbacks::new()).len(), 0);
}

#[test]
fn attributes_pass_through() {
    pool! {
        #[cfg(not(test))]
        Chosen<Missing> { max: 0 }
        #[cfg_attr(test, cfg(not(test)))]
        Chosen<Missing>;
        #[cfg(test)]
        #[repr(align(256))]
        Chosen<Enemy> { max: 3 }
        #[deprecated]
        Old<Enemy>;
    }
    #[expect(deprecated)]
    let old = Old::new();
    assert_eq!(
        (Chosen::new().max(), align_of::<Chosen>(), old.max()),
        (3, 256, 256)
    );
}

#[test]
#[should_panic = "pool `Huge` could not allocate storage for 268435456 objects"]
fn new_panics_with_the_error_when_storage_is_refused() {
    pool! { Huge<Enemy> { growth: Fixed, max: 1 << 28 } }
    // The limit leaves room for printing the panic's backtrace.
    let _ = heap_meter::refusing(heap_meter::Refuse::Above(1 << 26), Huge::new);
}
