//! The `spawn-sites` feature. Run with `cargo test --features spawn-sites --test pool sites`.

use pool_core::{Pool, Poolable, pool};

use crate::support::logged;

#[derive(Clone, Default, Poolable)]
struct Shot {
    #[reset(required)]
    speed: u8,
}

pool! { Names<String> { prewarm: 1, max: 6 } }

/// Each site's line, counted from `first`, with its number of objects.
fn lines<T>(pool: &Pool<T>, first: u32) -> Vec<(u32, usize)> {
    let sites = pool.spawn_sites();
    assert!(sites.iter().all(|(site, _)| site.file() == file!()));
    Vec::from_iter(
        sites
            .iter()
            .map(|(site, count)| (site.line() - first, *count)),
    )
}

#[test]
fn live_objects_count_under_the_line_that_spawned_them_most_first() {
    let mut names = Names::new();
    let first = line!();
    let lone = names.spawn().unwrap();
    _ = names.spawn_many(3, |_, _, _| {});
    (0..2).for_each(|_| _ = names.spawn_with(|_| {}));
    assert_eq!(lines(&names, first), [(2, 3), (3, 2), (1, 1)]);
    names.release(lone);
    assert_eq!(lines(&names, first), [(2, 3), (3, 2)]);
}

#[test]
fn a_restored_object_counts_under_the_restore() {
    let mut shots = pool!(<Shot>);
    let first = line!();
    shots.spawn_from(ShotArgs { speed: 1 }).unwrap();
    assert_eq!(lines(&shots, first), [(1, 1)]);
    shots.restore(&shots.snapshot()).unwrap();
    assert_eq!(lines(&shots, first), [(3, 1)]);
}

#[test]
fn the_first_refusal_names_the_busiest_line() {
    let mut names = Names::new();
    names.spawn().unwrap();
    _ = names.spawn_many(4, |_, _, _| {});
    let warnings = logged(|| (0..3).for_each(|_| _ = names.spawn()));
    let hint = format!("(4 were spawned at {}; later", names.spawn_sites()[0].0);
    assert!(
        warnings.len() == 1 && warnings[0].contains(&hint),
        "{warnings:?}"
    );
}
