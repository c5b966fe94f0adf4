use pool_core::{Growth, Policy, Pool, Poolable, SpawnRate};

const FRAME: f32 = 1.0 / 64.0;

fn ticks<const N: usize>(rate: &mut SpawnRate, dts: [f32; N]) -> [usize; N] {
    dts.map(|dt| rate.tick(dt))
}

#[derive(Default, Poolable)]
struct Spark {
    #[reset = 0.5]
    lifetime: f32,
}

/// Plays four seconds with a one-second hitch in the middle, and returns how often the pool grew.
fn growths_over_a_hitch(max_per_frame: usize) -> u64 {
    // 64 a second, living half a second: 32 in the steady state, and 64 while catching up.
    let policy = Policy::new().prewarm(64).growth(Growth::Double);
    let mut sparks: Pool<Spark> = Pool::new("sparks", policy).unwrap();
    let mut rate = SpawnRate::new(64.0, max_per_frame);
    let mut spawned = 0;
    for frame in 0..193 {
        let dt = if frame == 64 { 1.0 } else { FRAME };
        sparks.retain(|_, spark| {
            spark.lifetime -= dt;
            spark.lifetime > 0.0
        });
        spawned += sparks.spawn_many(rate.tick(dt), |_, _, _| {});
    }
    assert_eq!(spawned, 4 * 64, "no spawn is lost");
    sparks.stats().growths
}

#[test]
fn a_one_second_hitch_does_not_grow_the_pool() {
    assert_eq!(growths_over_a_hitch(2), 0);
    assert_eq!(growths_over_a_hitch(usize::MAX), 1, "as a plain timer does");
}

#[test]
fn fractions_carry() {
    let mut rate = SpawnRate::new(3.0, 9);
    assert_eq!(ticks(&mut rate, [0.25; 8]), [0, 1, 1, 1, 0, 1, 1, 1]);
    // A rate below 1 owes at most one whole spawn, and still keeps the fraction beside it.
    let mut slow = SpawnRate::new(0.75, 9);
    assert_eq!(ticks(&mut slow, [1.0; 8]), [0, 1, 1, 1, 0, 1, 1, 1]);
}

#[test]
fn steps_that_a_float_cannot_hold_exactly_do_not_drift() {
    for per_second in [30_u16, 60, 100, 144] {
        let mut rate = SpawnRate::new(per_second.into(), 9);
        let dt = 1.0 / f32::from(per_second);
        assert!((0..100_000).all(|_| rate.tick(dt) == 1), "{per_second}");
    }
}

#[test]
fn tiny_steps_still_add_up() {
    let mut rate = SpawnRate::new(1.0, 1);
    assert_eq!(rate.tick(1.0 - 2_f32.powi(-20)), 0);
    let first_spawn = (1..=2000).find(|_| rate.tick(2_f32.powi(-30)) == 1);
    assert_eq!(first_spawn, Some(1024));
}

#[test]
fn at_most_one_second_is_owed_rounded_up() {
    for (per_second, owed) in [(0.25, 1), (1.0, 1), (2.5, 3), (7.0, 7)] {
        for hitch in [64.0, f32::MAX, f32::INFINITY] {
            let mut rate = SpawnRate::new(per_second, 1);
            let paid = rate.tick(hitch) + ticks(&mut rate, [1e-6; 20]).iter().sum::<usize>();
            assert_eq!(paid, owed, "{per_second} a second, for {hitch} s");
        }
    }
}

#[test]
fn hitches_in_a_row_do_not_pile_up() {
    let mut rate = SpawnRate::new(4.0, 3);
    let dts = [f32::INFINITY, f32::INFINITY, 9.0, 0.125, 0.125, 0.125];
    assert_eq!(ticks(&mut rate, dts), [3, 3, 3, 1, 1, 0]);
}

#[test]
fn a_bad_dt_gives_nothing_and_changes_nothing() {
    let mut rate = SpawnRate::new(8.0, 2);
    assert_eq!(rate.tick(0.8125), 2);
    let owing = rate.clone();
    let bad = [0.0, -0.0, -1.0, f32::NAN, f32::NEG_INFINITY];
    assert_eq!(ticks(&mut rate, bad), [0; 5]);
    assert_eq!(rate, owing);
    assert_eq!(ticks(&mut rate, [0.0625; 4]), [2, 2, 2, 0]);
}

#[test]
fn a_bad_rate_or_no_room_gives_nothing() {
    let dts = [1.0, -1.0, f32::INFINITY, f32::NAN];
    for per_second in [0.0, -5.0, f32::NAN, f32::NEG_INFINITY] {
        assert_eq!(ticks(&mut SpawnRate::new(per_second, 9), dts), [0; 4]);
    }
    assert_eq!(ticks(&mut SpawnRate::new(5.0, 0), dts), [0; 4]);

    let mut stopped = SpawnRate::new(0.0, 9);
    assert_eq!(stopped.tick(f32::INFINITY), 0);
    assert_eq!(stopped, SpawnRate::new(0.0, 9));
}

#[test]
fn an_infinite_rate_fills_every_frame() {
    let mut rate = SpawnRate::new(f32::INFINITY, 5);
    assert_eq!(ticks(&mut rate, [FRAME, 0.0, f32::INFINITY]), [5, 0, 5]);
}
