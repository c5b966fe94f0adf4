use pool_core::{Batches, Flyweight, Flyweights};
use proptest::prelude::*;

fn contents<V: Copy, I: Clone>(batches: &Batches<V, I>) -> Vec<(V, Vec<I>)> {
    let copied = batches.iter().map(|(v, all)| (*v, all.to_vec()));
    copied.collect()
}

#[test]
fn batches_and_instances_come_in_first_pushed_order() {
    let [oak, elm, other_oak] = ["oak", "elm", "oak"].map(Flyweight::new);
    let mut batches = Batches::default();
    for (instance, model) in [&elm, &oak, &elm, &other_oak, &oak].into_iter().enumerate() {
        batches.push(model, instance);
    }
    assert_eq!(
        contents(&batches),
        [("elm", vec![0, 2]), ("oak", vec![1, 4]), ("oak", vec![3])]
    );
    assert_eq!(format!("{batches:?}"), "Batches [2, 2, 1]");

    batches.clear();
    assert_eq!(batches.iter().len(), 0);
    batches.push(&oak, 5);
    assert_eq!(contents(&batches), [("oak", vec![5])]);
}

#[test]
fn a_warm_frame_allocates_nothing_in_any_order() {
    // 3, 7 and 14 keys fill a hash map exactly.
    for models in 1..=15 {
        let mut scene: Vec<_> = (0..models).map(|n| Flyweight::new(1 + n * 50)).collect();
        let mut batches = Batches::new();
        let mut draw = |scene: &[Flyweight<usize>]| {
            batches.clear();
            for model in scene {
                (0..**model).for_each(|instance| batches.push(model, instance));
            }
        };
        draw(&scene);
        let ((), usage) = heap_meter::measure(|| {
            for visible in 0..models {
                scene.rotate_left(1);
                draw(&scene[..visible]);
                scene.reverse();
                draw(&scene);
            }
        });
        assert_eq!(usage.allocations, 0, "with {models} models");
    }
}

#[test]
fn new_flyweights_inherit_the_buffers_of_old_ones() {
    let models: Vec<_> = (0..1000).map(Flyweight::new).collect();
    let mut batches = Batches::new();
    let mut draw = |model| {
        batches.clear();
        (0..100).for_each(|instance| batches.push(model, instance));
    };
    models[..2].iter().for_each(&mut draw);
    let ((), usage) = heap_meter::measure(|| models.iter().for_each(draw));
    assert_eq!(usage.allocations, 0);
}

#[test]
fn a_newcomer_leaves_the_last_frames_buffers_to_their_owners() {
    let [grass, rock, bird] = ["grass", "rock", "bird"].map(Flyweight::new);
    let mut batches = Batches::new();
    let sow = |batches: &mut Batches<_, _>| (0..1000).for_each(|n| batches.push(&grass, n));
    sow(&mut batches);
    batches.push(&rock, 0);
    batches.clear();
    batches.clear();

    batches.push(&bird, 0);
    assert_eq!(heap_meter::measure(|| sow(&mut batches)).1.allocations, 0);
}

#[test]
fn clearing_lets_go_of_the_flyweights() {
    let mut models = Flyweights::new();
    let mut batches = Batches::new();
    for key in ["oak", "elm"] {
        batches.push(&models.get_or_insert_with(key, || ()), ());
    }
    assert_eq!(models.purge_unused(), 0);
    batches.clear();
    assert_eq!(models.purge_unused(), 2);
}

#[test]
fn a_panicking_drop_in_clear_leaves_no_half_cleared_batch() {
    #[derive(Clone, Debug, PartialEq)]
    struct Bomb(bool);
    impl Drop for Bomb {
        fn drop(&mut self) {
            assert!(!self.0, "boom");
        }
    }

    let [a, b, c] = ['a', 'b', 'c'].map(Flyweight::new);
    let mut batches = Batches::new();
    for (model, armed) in [(&a, false), (&b, true), (&b, false), (&c, false)] {
        batches.push(model, Bomb(armed));
    }
    assert_eq!(crate::panic_message(|| batches.clear()), "boom");
    batches.push(&b, Bomb(false));
    let one = vec![Bomb(false)];
    assert_eq!(contents(&batches), [('a', one.clone()), ('b', one)]);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_frames_group_like_a_plain_list(
        frames in prop::collection::vec(prop::collection::vec(0..8_usize, 0..12), 1..8),
    ) {
        let models: Vec<_> = (0..8_usize).map(Flyweight::new).collect();
        let mut batches = Batches::new();
        for frame in frames {
            let mut expected: Vec<(usize, Vec<usize>)> = Vec::new();
            for (instance, model) in frame.into_iter().enumerate() {
                batches.push(&models[model], instance);
                match expected.iter_mut().find(|(known, _)| *known == model) {
                    Some((_, instances)) => instances.push(instance),
                    None => expected.push((model, vec![instance])),
                }
            }
            prop_assert_eq!(contents(&batches), expected);
            batches.clear();
        }
    }
}
