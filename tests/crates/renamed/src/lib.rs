//! The macros with `pool-core` renamed, and re-exported as an engine would.

#![cfg(test)]
#![deny(warnings)]

mod engine {
    pub(crate) use recycler as pools;
}

#[derive(recycler::Poolable)]
#[poolable(crate = recycler, default)]
struct Derived(#[reset = 1] u8, #[reset(nested)] Attributed);

#[recycler::poolable(crate = crate::engine::pools, default)]
struct Attributed(#[reset = -1] i8);

#[recycler::poolable]
#[poolable(crate = ::recycler)]
struct OptionBelow(#[reset = -2] i8);

#[derive(recycler::Poolable)]
#[poolable(crate = engine::pools, default, clone)]
struct Named {
    #[reset(required, by_ref)]
    name: String,
}

#[recycler::poolable(crate = recycler, default)]
struct Outer {
    #[reset(required, nested)]
    named: Named,
}

#[test]
fn arguments_take_the_crates_path() {
    let mut pool = recycler::pool!(<Outer> { crate: recycler });
    let named = NamedArgs { name: "orc" };
    let outer = pool.spawn_from(OuterArgs { named }).unwrap();
    assert_eq!(pool[outer].named.name, "orc");
}

macro_rules! engine_object {
    ($name:ident) => {
        #[$crate::engine::pools::poolable(crate = $crate::engine::pools, default)]
        struct $name(#[reset] u8);
    };
}
engine_object!(FromMacro);

recycler::pool! {
    Declared<Derived> { crate: engine::pools, growth: Growth::Linear }
    static SHARED<FromMacro> { crate: recycler }
    thread_local LOCAL<FromMacro> { crate: recycler }
}

#[test]
fn every_macro_takes_the_crates_path() {
    let mut declared = Declared::new();
    let mut value =
        recycler::pool!(<OptionBelow> { crate: ::recycler, factory: || OptionBelow(0) });
    let (derived, below) = (declared.spawn().unwrap(), value.spawn().unwrap());
    assert_eq!(
        (declared[derived].0, declared[derived].1.0, value[below].0),
        (1, -1, -2)
    );
    assert_eq!(SHARED.acquire().unwrap().0, 0);
    assert_eq!(LOCAL.acquire().unwrap().0, 0);
}

#[test]
fn a_snapshot_takes_the_crates_path() {
    use recycler::restorable::Restorable;

    recycler::pool! { Names<String> { crate: recycler } }

    macro_rules! engine_world {
        ($name:ident) => {
            #[derive(Default, $crate::engine::pools::restorable::Restorable)]
            #[restore(crate = $crate::engine::pools)]
            struct $name {
                #[restore(nested)]
                names: Names,
            }
        };
    }
    engine_world!(Level);

    #[derive(Default, Restorable)]
    #[restore(crate = recycler)]
    struct World {
        #[restore(nested)]
        level: Level,
    }

    let mut world = World::default();
    world.level.names.spawn().unwrap();
    assert_eq!(world.snapshot().level.names.len(), 1);
}
