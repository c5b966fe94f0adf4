//! What a pool asks of the allocator.

use heap_meter::measure;
use pool_core::{Growth, Policy, Pool, Poolable};

use crate::recycling;
use crate::support::{Empty, Message, Page, doubling, fixed};

/// Uses every method that a warm pool promises not to allocate in.
fn play_frame(pool: &mut Pool<Message>) {
    let first = pool.spawn_with(Message::fill).unwrap();
    assert!(pool.release(first));
    assert_eq!(pool.spawn_many(999, |_, _, message| message.fill()), 200);
    assert_eq!(pool.spawn().is_ok(), pool.stats().recycled > 0);

    for handle in pool.handles().step_by(2) {
        pool.release_later(handle);
    }
    assert_eq!(pool.flush(), 100);
    let mut keep = false;
    pool.retain(|_, _| {
        keep = !keep;
        keep
    });
    pool.for_each_handle(|pool, _| assert!(pool.spawn_with(Message::fill).is_ok()));
    pool.for_each_parked(Message::fill);
    assert_eq!(pool.values_mut().count(), 100);
    pool.release_all();
}

#[test]
fn a_prewarmed_pool_allocates_nothing_from_its_first_frame() {
    for policy in [fixed(200), fixed(200).ordered(true), recycling(fixed(200))] {
        let mut pool = Pool::new("messages", policy).unwrap();
        let ((), usage) = measure(|| (0..3).for_each(|_| play_frame(&mut pool)));
        assert_eq!(usage.allocations, 0, "{policy:?}");
    }
}

#[test]
fn a_grown_or_reserved_pool_allocates_nothing() {
    let [mut grown, mut reserved] =
        [(); 2].map(|()| Pool::new("messages", doubling(3, 200)).unwrap());
    _ = grown.spawn_many(200, |_, _, _| {});
    grown.release_all();
    reserved.reserve(200).unwrap();
    for mut pool in [grown, reserved] {
        assert_eq!(measure(|| play_frame(&mut pool)).1.allocations, 0);
    }
}

/// The bytes that a pool of empty objects holds after `work`, beyond those of its name.
fn bookkeeping(policy: Policy, work: impl FnOnce(&mut Pool<Empty>)) -> isize {
    let (_unused, base) = measure(|| Pool::<Empty>::new("empty", doubling(0, 1)));
    let (_pool, usage) = measure(|| {
        let mut pool = Pool::new("empty", policy).unwrap();
        work(&mut pool);
        pool
    });
    usage.bytes - base.bytes
}

fn fill_up(pool: &mut Pool<Empty>) {
    _ = pool.spawn_many(usize::MAX, |_, _, _| {});
}

#[test]
fn bookkeeping_is_within_13_bytes_a_slot_or_21_when_ordered() {
    for slots in [200, 1000, 4097] {
        let bytes = |policy| bookkeeping(policy, fill_up) as usize;
        assert!(bytes(fixed(slots)) <= 13 * slots);
        assert!(bytes(fixed(slots).ordered(true)) <= 21 * slots);
    }
}

#[test]
fn bookkeeping_needs_no_padding_for_any_size_or_alignment() {
    #[derive(Default, Poolable)]
    struct Holds<V: Default>(#[keep] V);

    fn overhead<V: Default>() -> usize {
        let bytes = |slots| {
            measure(|| Pool::<Holds<V>>::new("any", fixed(slots)))
                .1
                .bytes
        };
        (bytes(2048) - bytes(1024)) as usize - 1024 * size_of::<V>()
    }
    let overheads = [
        overhead::<u8>(),
        overhead::<[u16; 3]>(),
        overhead::<[f32; 3]>(),
        overhead::<u64>(),
        overhead::<glam::Vec4>(),
        overhead::<Page<1>>(),
    ];
    assert_eq!(overheads, [overhead::<()>(); 6]);
}

#[test]
fn growth_allocates_no_room_beyond_max() {
    let exact = bookkeeping(fixed(1025), fill_up);
    for growth in [Growth::Double, Growth::Linear, Growth::Step(1)] {
        assert_eq!(
            bookkeeping(doubling(16, 1025).growth(growth), fill_up),
            exact
        );
    }
}

#[test]
fn small_steps_share_their_allocations() {
    let allocations = |growth| {
        let mut pool = Pool::new("empty", doubling(1, 4096).growth(growth)).unwrap();
        measure(|| fill_up(&mut pool)).1.allocations
    };
    assert_eq!(allocations(Growth::Step(1)), allocations(Growth::Double));
}

#[test]
fn trim_frees_all_that_growth_took() {
    for policy in [doubling(0, 5000), doubling(70, 5000).ordered(true)] {
        let mut pool: Pool<Message> = Pool::new("messages", policy).unwrap();
        let ((), usage) = measure(|| {
            _ = pool.spawn_many(5000, |_, _, message| message.fill());
            pool.release_all();
            pool.trim();
        });
        assert_eq!(usage.bytes, 0);
    }
}

#[test]
fn dropping_a_pool_frees_everything() {
    let ((), usage) = measure(|| {
        let mut pool = Pool::new("messages", recycling(doubling(3, 200))).unwrap();
        play_frame(&mut pool);
        pool.spawn_with(Message::fill).unwrap();
    });
    assert_eq!(usage.bytes, 0);
}

#[test]
fn a_refusal_that_outlives_its_pool_keeps_the_name_and_then_frees_it() {
    let refuse = || {
        let mut pool = Pool::<String>::new("names", fixed(1)).unwrap();
        pool.spawn().unwrap();
        let refusal = pool.spawn().unwrap_err();
        drop(pool);
        assert_eq!(refusal.clone(), refusal);
        assert_eq!(
            format!("{refusal:?}"),
            r#"Exhausted { name: "names", in_use: 1, max: 1 }"#
        );
    };
    assert_eq!(measure(refuse).1.bytes, 0);
}
