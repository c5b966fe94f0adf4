//! Pools that come out of `macro_rules!`.

use pool_core::{Growth, Policy, pool};

use crate::Enemy;

#[test]
fn every_kind_of_fragment_keeps_its_meaning() {
    macro_rules! declare {
        ($attr:meta, $vis:vis, $name:ident, $object:ty, $size:expr, $growth:expr, $label:literal, $factory:expr) => {
            pool! {
                #[$attr]
                $vis $name<$object> { max: $size * 2, growth: $growth, name: $label, factory: $factory }
                #[$attr]
                $vis static SHARED<$object> { max: $size * 2, growth: $growth }
            }
            let value = pool!(<$object> { max: $size * 2, growth: $growth });
            let policy = Policy::new().max(6).growth(Growth::Step(2));
            assert_eq!([$name::POLICY, value.policy()], [policy; 2]);
            assert_eq!(($name::new().name(), value.name(), SHARED.max()), ("label", "Vec<Enemy>", 6));
        };
    }
    declare!(cfg(test), , Made, Vec<Enemy>, 1 + 2, Step(2), "label", || Vec::with_capacity(1));
}
