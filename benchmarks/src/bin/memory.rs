//! Prints the bytes that a `Fixed` pool spends on each slot, beyond the object itself, and the
//! allocations of each way to read a message.

#[expect(dead_code, reason = "only the timings select a stream by name")]
#[path = "../messages.rs"]
mod messages;

use heap_meter::Meter;
use pool_core::{Growth, Policy, Pool, Poolable};

use messages::{Stream, WAYS, streams};

#[global_allocator]
static HEAP: Meter = Meter;

#[derive(Default, Poolable)]
struct Object(#[reset] [u64; 4]);

fn main() {
    print_bookkeeping();
    print_decoding();
}

fn print_decoding() {
    println!("\n### Decoding, once warm: allocations per message\n");
    println!("| Workload | {} |", WAYS.map(|(name, _)| name).join(" | "));
    println!("| --- |{}", " ---: |".repeat(WAYS.len()));
    for stream in streams() {
        let cells = WAYS.map(|(_, way)| {
            let mut read = stream.reader(way);
            read();
            let (_, usage) = heap_meter::measure(read);
            format!("{:.1}", usage.allocations as f64 / Stream::MESSAGES as f64)
        });
        println!("| {} | {} |", stream.label, cells.join(" | "));
    }
}

fn print_bookkeeping() {
    println!("\n### Bookkeeping: bytes per slot\n");
    println!("| Policy | 1,000 slots | 1,000,000 slots | Target |");
    println!("| --- | ---: | ---: | ---: |");
    for (label, ordered, target) in [("`Fixed`", false, 13.0), ("`Fixed`, `ordered`", true, 21.0)] {
        let [small, large] = [1_000, 1_000_000].map(|slots| bookkeeping(slots, ordered));
        let verdict = if small.max(large) > target {
            " (missed)"
        } else {
            ""
        };
        println!("| {label} | {small:.2} | {large:.2} | at most {target}{verdict} |");
    }
}

fn bookkeeping(slots: usize, ordered: bool) -> f64 {
    let policy = Policy::new()
        .growth(Growth::Fixed)
        .max(slots)
        .ordered(ordered);
    let (_pool, usage) = heap_meter::measure(|| {
        let mut pool = Pool::<Object>::new("memory", policy).expect("the policy is valid");
        // A whole life for every slot, so that anything allocated on first use is counted.
        assert_eq!(pool.spawn_many(slots, |_, _, _| {}), slots);
        for handle in pool.handles() {
            pool.release_later(handle);
        }
        assert_eq!(pool.flush(), slots);
        pool
    });
    usage.bytes as f64 / slots as f64 - size_of::<Object>() as f64
}
