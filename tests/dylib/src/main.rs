//! The host. It takes the library's path, and panics if a pool refuses below `max` or loses an object.

use std::sync::Barrier;
use std::{env, thread};

use libloading::Library;
use pool_core::{Policy, SharedPool};

type Lines = SharedPool<String>;

#[derive(Clone, Copy)]
struct Plugin {
    make_pool: fn() -> Box<Lines>,
    cycle: fn(&Lines) -> bool,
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
        }
    };

    let new = |max| Lines::new("host's", Policy::new().max(max)).unwrap();
    the_library_finds_what_a_host_thread_parked(plugin, &new(1));
    threads_with_the_same_id_lose_nothing(plugin, &new(2));
    threads_with_the_same_id_lose_nothing(plugin, &(plugin.make_pool)());
    println!("a SharedPool stays correct in a dynamic library");
    Ok(())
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
