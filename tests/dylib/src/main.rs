//! The host. It takes the library's path, and panics if a pool refuses below `max`, loses an object
//! or accepts another's handle.

use std::sync::Barrier;
use std::{env, thread};

use libloading::Library;
use pool_core::{Policy, PoolId, Pools, SharedPool};

type Lines = SharedPool<String>;

#[derive(Clone, Copy)]
struct Plugin {
    make_pool: fn() -> Box<Lines>,
    cycle: fn(&Lines) -> bool,
    add_pool: fn(&mut Pools, &str) -> PoolId<String>,
}

fn main() -> Result<(), libloading::Error> {
    let path = env::args_os().nth(1).expect("the library's path is given");
    // SAFETY: the library is this package's own, from the same compiler, with these signatures. It
    // is never unloaded.
    let plugin = unsafe {
        let library = Box::leak(Box::new(Library::new(path)?));
        Plugin {
            make_pool: *library.get(b"make_pool")?,
            cycle: *library.get(b"cycle")?,
            add_pool: *library.get(b"add_pool")?,
        }
    };

    handles_and_ids_reach_only_their_own(plugin);
    let new = |max| Lines::new("host's", Policy::new().max(max)).unwrap();
    the_library_finds_what_a_host_thread_parked(plugin, &new(1));
    threads_with_the_same_id_lose_nothing(plugin, &new(2));
    threads_with_the_same_id_lose_nothing(plugin, &(plugin.make_pool)());
    println!("the pools stay correct in a dynamic library");
    Ok(())
}

/// It runs first, when both copies have drawn equally many stamps.
fn handles_and_ids_reach_only_their_own(plugin: Plugin) {
    let (mut pools, mut lives) = (Pools::new(), Vec::new());
    for name in ["a", "b", "c"] {
        let ours = pools.create(name, Policy::new(), String::new()).unwrap();
        lives.push((ours, pools[ours].spawn().unwrap()));
        let theirs = (plugin.add_pool)(&mut pools, &name.to_uppercase());
        lives.push((theirs, pools[theirs].handles().next().unwrap()));
    }
    for &(owner, handle) in &lives {
        for &(id, _) in &lives {
            assert_eq!(pools[id].contains(handle), id == owner);
            assert_eq!(
                pools[id].handle_from_u64(handle.to_u64()).is_some(),
                id == owner
            );
        }
    }
}

fn cycle(pool: &Lines) -> bool {
    pool.acquire().is_ok()
}

fn the_library_finds_what_a_host_thread_parked(plugin: Plugin, pool: &Lines) {
    thread::scope(|scope| assert!(scope.spawn(|| cycle(pool)).join().unwrap()));
    assert!((plugin.cycle)(pool), "refused below `max`: {pool:?}");
}

/// Each thread takes the lowest free id of its own copy. Whichever copy made the pool, this thread
/// first takes one from both, so those are the same.
fn threads_with_the_same_id_lose_nothing(plugin: Plugin, pool: &Lines) {
    drop((plugin.make_pool)());
    assert!(cycle(&Lines::new("other", Policy::new()).unwrap()));

    let start = Barrier::new(2);
    let work = |cycle: fn(&Lines) -> bool| {
        start.wait();
        assert!((0..2_000_000).all(|_| cycle(pool)), "refused: {pool:?}");
    };
    thread::scope(|scope| {
        scope.spawn(|| work(cycle));
        scope.spawn(|| {
            drop((plugin.make_pool)());
            work(plugin.cycle);
        });
    });
    assert_eq!(pool.in_use(), 0, "an object was lost");
}
