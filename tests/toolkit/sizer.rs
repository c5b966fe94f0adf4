use std::sync::mpsc::channel;
use std::thread;

use pool_core::{Advice, Growth, Overflow, Policy, Pool, SharedPool, Sizer, Stats, pool};
use proptest::prelude::*;

fn stats(in_use: usize) -> Stats {
    let mut stats = Stats::default();
    stats.in_use = in_use;
    stats
}

fn advice_for(populations: impl IntoIterator<Item = usize>) -> Advice {
    let mut sizer = Sizer::default();
    for in_use in populations {
        sizer.sample(&stats(in_use));
    }
    sizer.advice().unwrap()
}

/// Advice for a real pool that is asked for `demand` objects, which then go between two samples.
fn advice_after_burst(policy: Policy, demand: usize) -> Advice {
    let mut pool: Pool<String> = Pool::new("labels", policy).unwrap();
    let mut sizer = Sizer::new();
    for _ in 0..demand {
        let _ = pool.spawn();
    }
    pool.release_all();
    _ = pool.spawn_many(2, |_, _, _| {});
    sizer.sample(&pool.stats());
    sizer.sample(&pool.stats());
    sizer.advice().unwrap()
}

#[test]
fn there_is_no_advice_without_a_sample() {
    assert_eq!(Sizer::new().advice(), None);
    assert_eq!(format!("{:?}", Sizer::new()), "Sizer { advice: None, .. }");
}

/// Objects that lie in other threads' caches are not demand.
#[test]
fn a_shared_pool_with_one_guard_at_a_time_has_a_peak_of_one() {
    let pool = &SharedPool::<String>::new("lines", Policy::new().prewarm(256)).unwrap();
    let mut sizer = Sizer::new();
    thread::scope(|scope| {
        let (done, finished) = channel();
        let workers = [(); 8].map(|()| {
            let ((sender, guards), done) = (channel(), done.clone());
            scope.spawn(move || {
                for guard in guards {
                    drop(guard);
                    drop(pool.acquire());
                    done.send(()).unwrap();
                }
            });
            sender
        });
        for worker in workers.iter().cycle().take(200) {
            let guard = pool.acquire().unwrap();
            sizer.sample(&pool.stats());
            worker.send(guard).unwrap();
            finished.recv().unwrap();
        }
    });
    let advice = sizer.advice().unwrap();
    assert_eq!((advice.peak, advice.policy), (1, Policy::new().prewarm(1)));
}

#[test]
fn it_prewarms_the_steady_population_and_caps_above_the_peak() {
    let advice = advice_for((0..1000).map(|frame| if frame % 10 == 3 { 900 } else { 40 }));
    assert_eq!((advice.steady, advice.peak), (40, 900));
    let policy = advice.policy;
    assert_eq!((policy.get_prewarm(), policy.get_max()), (40, 1126));
    assert_eq!(policy.get_growth(), Growth::Double);
    assert_eq!(policy.get_overflow(), Overflow::Refuse);
}

#[test]
fn steady_is_the_lower_median() {
    assert_eq!(advice_for([5]).steady, 5);
    assert_eq!(advice_for([90, 5]).steady, 5);
    assert_eq!(advice_for([90, 5, 7]).steady, 7);
    assert_eq!(advice_for([0, 0, 9]).steady, 0);
    assert_eq!(advice_for([255, 254]).steady, 254);
    assert_eq!(advice_for([256, 255]).steady, 255);
}

#[test]
fn a_large_constant_population_is_exact_despite_a_spike() {
    for population in [256, 257, 1001, 123_456, (1 << 31) - 1] {
        let advice = advice_for([population, 1 << 31, population, 0, population]);
        assert_eq!(advice.steady, population);
    }
}

#[test]
fn the_policy_is_valid_at_both_extremes() {
    let idle = advice_for([0]).policy;
    assert_eq!((idle.get_prewarm(), idle.get_max()), (0, 1));
    assert!(Pool::<String>::new("idle", idle).unwrap().spawn().is_ok());

    for huge in [1 << 31, usize::MAX] {
        let policy = advice_for([huge]).policy;
        assert_eq!((policy.get_prewarm(), policy.get_max()), (1 << 31, 1 << 31));
    }
}

#[test]
fn memory_is_taken_once_and_is_bounded() {
    let (mut sizer, made) = heap_meter::measure(Sizer::new);
    assert_eq!(made.allocations, 1);
    assert!(made.bytes < 51 * 1024, "{} bytes", made.bytes);
    let (advice, used) = heap_meter::measure(|| {
        (0..100_000).for_each(|frame| sizer.sample(&stats(frame * 1000)));
        sizer.advice()
    });
    assert_eq!((used.allocations, advice.unwrap().peak), (0, 99_999_000));
}

#[test]
fn the_note_on_a_low_peak_stops_at_eight() {
    assert_eq!(
        advice_for([7]).to_string(),
        "// the peak was only 7: so few objects need no pool\nprewarm: 7, growth: Double, max: 9"
    );
    assert_eq!(
        advice_for([8]).to_string(),
        "prewarm: 8, growth: Double, max: 11"
    );
}

/// Checks that `advice` prints these comment lines and then exactly these options, and that with
/// them `pool!` declares the advised policy.
macro_rules! assert_pastes_as {
    ($advice:expr, $comments:expr, { $($options:tt)* }) => {{
        pool! { Pasted<String> { $($options)* } }
        let advice: Advice = $advice;
        assert_eq!(advice.to_string(), [$comments, stringify!($($options)*)].concat());
        assert_eq!(Pasted::new().max(), advice.policy.get_max());
        assert_eq!(Pasted::POLICY, advice.policy);
    }};
}

#[test]
fn advice_compiles_when_pasted() {
    let capped = Policy::new().max(40);
    assert_pastes_as!(advice_after_burst(capped, 40), "", {
        prewarm: 2, growth: Double, max: 51
    });
    assert_pastes_as!(
        advice_after_burst(capped, 43),
        "// 3 refused: the cap hid the true demand; raise `max` and measure again\n",
        { prewarm: 2, growth: Double, max: 51 }
    );
    assert_pastes_as!(
        advice_after_burst(capped.overflow(Overflow::RecycleOldest), 41),
        "// 1 recycled: the cap hid the true demand; raise `max` and measure again\n",
        { prewarm: 2, growth: Double, max: 51, overflow: RecycleOldest }
    );
    assert_pastes_as!(
        advice_for([0]),
        "// the peak was only 0: so few objects need no pool\n",
        { prewarm: 0, growth: Double, max: 1 }
    );
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn steady_is_never_low_and_under_one_percent_high(
        mut populations in (0..31_u32)
            .prop_flat_map(|bits| prop::collection::vec((1_usize << bits)..(2 << bits), 1..200)),
    ) {
        let steady = advice_for(populations.iter().copied()).steady;
        populations.sort_unstable();
        let median = populations[(populations.len() - 1) / 2];
        prop_assert!((median..=median + median / 128).contains(&steady));
    }
}
