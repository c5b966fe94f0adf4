//! A module with its own panic handler, which would clash with `std`'s if anything linked `std`.

#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

#[path = "../../saves/world.rs"]
mod world;

use alloc::vec::Vec;

use pool_core::{Poolable, pool};

#[cfg(target_family = "wasm")]
#[global_allocator]
static HEAP: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[cfg(target_family = "wasm")]
#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}

#[derive(Default, Poolable)]
struct Counter {
    #[reset]
    numbers: Vec<usize>,
}

pool! { Counters<Counter> { max: 10_000 } }

/// Spawns the numbers below `count`, releases all but the multiples of 3, and sums those. A
/// few thousand objects cross every boundary in the pool's bitmaps.
#[unsafe(no_mangle)]
pub extern "C" fn sum_of_multiples_of_three(count: usize) -> usize {
    let mut counters = Counters::new();
    _ = counters.spawn_many(count, |number, _, counter| counter.numbers.push(number));
    counters.retain(|_, counter| counter.numbers[0] % 3 != 1);
    for (handle, counter) in &counters {
        if counter.numbers[0] % 3 == 2 {
            counters.release_later(handle);
        }
    }
    counters.flush();
    counters.values().map(|counter| counter.numbers[0]).sum()
}

/// Refills three scattered slots with 1, 2 and 3, and returns those as digits in slot order.
#[unsafe(no_mangle)]
pub extern "C" fn order_of_reuse() -> usize {
    let mut counters = Counters::new();
    _ = counters.spawn_many(64, |_, _, _| {});
    let handles = Vec::from_iter(counters.handles());
    for slot in [0, 1, 40] {
        counters.release(handles[slot]);
    }
    _ = counters.spawn_many(3, |number, _, counter| counter.numbers.push(number + 1));
    let digits = counters.values().flat_map(|counter| &counter.numbers);
    digits.fold(0, |number, digit| number * 10 + digit)
}

/// The byte at `index` of the save that `tests/saves` also writes natively, or -1 past its end.
#[unsafe(no_mangle)]
pub extern "C" fn byte_of_save(index: usize) -> i32 {
    let save = postcard::to_allocvec(&world::play()).expect("a snapshot serialises");
    save.get(index).map_or(-1, |&byte| byte.into())
}
